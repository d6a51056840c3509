select
    code,
    scheme,
    iso639_3,
    glottocode
from {{ source('seeds', 'code_exceptions') }}
