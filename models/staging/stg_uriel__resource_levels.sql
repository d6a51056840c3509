select
    unnest(glottocodes) as glottocode,
    replace(heading, '-resource', '') as resource_level
from (
    unpivot {{ source('uriel', 'resource_levels') }}
    on columns(*)
    into name heading value glottocodes
)
