{{ config(meta={
    'parameters': "target, kind := 'featural', k := 10, method := null, metric := 'angular', among := null, min_shared := 0",
    'returns': 'table'
}) }}

with asked as (
    select cast(target as varchar) as target_code, cast(among as varchar[]) as given_candidates
),

defaults as (
    select coalesce(list(candidates.glottocode), []) as default_candidates
    from {{ ref('int_default_candidates') }} as candidates
    where candidates.kind = kind
),

compared as (
    select * from {{ ref('comparisons') }}(
        (select [asked.target_code] from asked),
        (select coalesce(asked.given_candidates, defaults.default_candidates) from asked cross join defaults),
        kind, method, metric
    )
),

-- A language given twice is offered once, in the spelling that is nearer.
ranked as (
    select compared.glottocode_b, compared.distance, compared.shared_features
    from compared
    where
        compared.distance is not null
        and compared.shared_features >= min_shared
        and compared.glottocode_b != (select {{ ref('resolve') }}(asked.target_code) from asked)
    qualify row_number() over (
        partition by compared.glottocode_b order by compared.distance asc, compared.shared_features desc
    ) = 1
)

select languoids.glottocode, languoids.name, ranked.distance, ranked.shared_features
from ranked
inner join {{ ref('int_languoids') }} as languoids on ranked.glottocode_b = languoids.glottocode
qualify row_number() over (order by ranked.distance, languoids.glottocode) <= k
order by ranked.distance, languoids.glottocode
