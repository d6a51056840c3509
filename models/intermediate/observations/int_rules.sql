with mappings as (
    select database_name, source, relationship, inputs, targets, expressions
    from {{ ref('stg_uriel__feature_mappings') }}
    where relationship in ('exact_collapse', 'positive_implication')
),

rules as (
    select
        relationship,
        -- URIEL+'s own rules belong to no source.
        if(database_name = 'URIELPLUS', null, source) as source,
        inputs,
        unnest(targets) as target,
        unnest(expressions) as expression
    from mappings
)

select
    relationship,
    source,
    target,
    -- One record can hold several collapses, each written OR(A, B, C).
    if(
        relationship = 'exact_collapse',
        string_split(regexp_extract(expression, '^OR\((.*)\)$', 1), ', '),
        inputs
    ) as operands
from rules
