select
    id as iso639_3,
    part2b as iso639_2b,
    part2t as iso639_2t,
    part1 as iso639_1,
    ref_name as name,
    scope = 'M' as is_macrolanguage
from {{ source('iso', 'codes') }}
