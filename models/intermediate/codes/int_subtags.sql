with subtags as (
    select
        lower(code) as subtag,
        -- Zxxx, Zyyy, Zzzz and the like say that there is no script to name.
        if(relation = 'script' and code not like 'Z%' or code = 'Zanb', code, null) as script
    from {{ ref('stg_cldr__facts') }}
    where relation in ('script', 'region', 'variant')

    union

    select subtag, script from {{ source('seeds', 'subtag_exceptions') }}
)

select
    list(subtag order by subtag) as subtags,
    list(script order by subtag) as scripts
from subtags
