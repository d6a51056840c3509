select
    iso_code as iso639_3,
    glottocode
from {{ source('uriel', 'glottocodes') }}
where glottocode is not null
