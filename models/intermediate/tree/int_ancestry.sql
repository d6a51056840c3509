with closure as (
    select glottocode, ancestor, generations from {{ ref('int_closure') }}
),

languoids as (
    select glottocode, level, family from {{ ref('int_languoids') }}
),

pseudo_families as (
    select glottocode from {{ ref('stg_seeds__pseudo_families') }}
)

select
    closure.glottocode,
    closure.ancestor,
    closure.generations,
    -- Pseudo-families group unrelated languages: under them, only a language and its dialects are kin.
    pseudo_families.glottocode is null or ancestors.level != 'family' or closure.generations = 0 as is_genealogical
from closure
inner join languoids as ancestors on closure.ancestor = ancestors.glottocode
left join pseudo_families on ancestors.family = pseudo_families.glottocode
