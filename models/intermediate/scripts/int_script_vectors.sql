with features as (
    select feature, position from {{ ref('int_features') }}
    where matrix = 'script'
),

script_features as (
    select script, feature, value from {{ ref('script_features') }}
),

vectors as (
    select scripts.script, list(cast(script_features.value as float) order by features.position) as vector
    from {{ ref('scripts') }} as scripts
    cross join features
    left join script_features
        on scripts.script = script_features.script and features.feature = script_features.feature
    group by scripts.script
)

select script, vector, {{ known_bits('vector') }} as observed from vectors
