with layouts as (
    select kind, method, features from {{ ref('int_vector_layouts') }}

    union all

    select 'geographic' as kind, 'observed' as method, list(feature order by position) as features
    from {{ ref('stg_uriel__array_features') }}
    where matrix = 'geographic'
)

select
    kind,
    method,
    cast(generate_subscripts(features, 1) as integer) as position,
    unnest(features) as feature
from layouts
order by kind, method, position
