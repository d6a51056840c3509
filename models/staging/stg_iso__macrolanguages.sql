select
    m_id as macrolanguage,
    i_id as iso639_3,
    i_status = 'A' as is_active
from {{ source('iso', 'macrolanguages') }}
