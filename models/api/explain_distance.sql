{{ config(meta={'parameters': "a, b, kind := 'featural', method := null", 'returns': 'table'}) }}

with pair as (
    select [cast(a as varchar), cast(b as varchar)] as pair_codes
),

profiles as materialized (
    select place, glottocode, script, cells
    from {{ ref('profiles') }}((select pair.pair_codes from pair), kind, method)
),

headings as (
    select layout.position, layout.feature
    from {{ ref('vector_features') }} as layout
    where
        layout.kind = kind
        and layout.method = if(kind = 'geographic', 'observed', {{ ref('checked_method') }}(method))
),

known as (
    select inherited.glottocode, features.feature, inherited.donor
    from {{ ref('int_inherited_values') }} as inherited
    inner join {{ ref('int_features') }} as features on inherited.feature_id = features.feature_id
    semi join profiles on inherited.glottocode = profiles.glottocode
    where
        (features.matrix = 'script_published') = (kind = 'script_published')
        and (inherited.donor is null or {{ ref('checked_method') }}(method) like 'lineage%')
),

witnesses as (
    select
        observations.glottocode, observations.feature, list(observations.source order by observations.source) as names
    from {{ ref('observations') }} as observations
    semi join known on observations.glottocode = coalesce(known.donor, known.glottocode)
    group by observations.glottocode, observations.feature
),

ancestors as (
    select profiles.place, ancestry.ancestor, ancestry.generations, languoids.name
    from profiles
    inner join {{ ref('ancestry') }} as ancestry on profiles.glottocode = ancestry.glottocode
    inner join {{ ref('int_languoids') }} as languoids on ancestry.ancestor = languoids.glottocode
    where kind = 'genetic' and ancestry.is_genealogical
),

cells as (
    select
        profiles.place,
        headings.position,
        headings.feature,
        cast(profiles.cells[headings.position] as float) as cell,
        case
            when cell is null then null
            when profiles.script is not null then 'script ' || profiles.script
            when known.donor is not null then 'inherited from ' || known.donor
            when known.feature is not null or kind = 'geographic' then 'observed'
            else 'estimated'
        end as origin,
        array_to_string(witnesses.names, ', ') as sources
    from profiles
    cross join headings
    left join known on profiles.glottocode = known.glottocode and headings.feature = known.feature
    left join witnesses
        on coalesce(known.donor, known.glottocode) = witnesses.glottocode and headings.feature = witnesses.feature

    union all

    -- For the genetic distance, the features are the ancestors of either language.
    select
        profiles.place,
        -max(ancestors.generations) as position,
        concat(ancestors.name, ' (', ancestors.ancestor, ')') as feature,
        cast(bool_or(ancestors.place = profiles.place) as float) as cell,
        'observed' as origin,
        'GLOTTOLOG' as sources
    from profiles
    cross join ancestors
    group by profiles.place, ancestors.ancestor, ancestors.name
)

select
    side_a.feature,
    side_a.cell as value_a,
    side_b.cell as value_b,
    side_a.origin as origin_a,
    side_b.origin as origin_b,
    side_a.sources as sources_a,
    side_b.sources as sources_b
from cells as side_a
inner join cells as side_b on side_a.feature = side_b.feature
where side_a.place = 1 and side_b.place = 2 and side_a.cell is not null and side_b.cell is not null
order by abs(side_a.cell - side_b.cell) desc, side_a.position asc, side_a.feature asc
