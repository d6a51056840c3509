with methods as (
    select unnest(methods) as method, copying_methods from {{ ref('stg_settings') }}
),

memberships as (
    select
        matrix,
        feature,
        position,
        is_dialectal,
        unnest(if(matrix = 'typological', [category, 'featural'], [matrix])) as kind
    from {{ ref('int_features') }}
    where not is_redundant
)

select
    memberships.kind,
    methods.method,
    memberships.matrix,
    list(memberships.feature order by memberships.position) as features,
    list(memberships.position order by memberships.position) as positions
from memberships
cross join methods
where not memberships.is_dialectal or list_contains(methods.copying_methods, methods.method)
group by memberships.kind, methods.method, memberships.matrix
