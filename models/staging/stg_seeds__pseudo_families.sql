select
    glottocode,
    name
from {{ source('seeds', 'pseudo_families') }}
