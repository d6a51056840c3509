-- Each typological category also counts towards the featural kind.
select
    protocol,
    method,
    aggregation,
    seed,
    bin,
    is_predicted,
    cells,
    filled,
    positives,
    expected,
    squared_error,
    absolute_error,
    unnest(if(kind like 'script%', [kind], [kind, 'featural'])) as kind
from {{ ref('int_imputation_tallies') }}
