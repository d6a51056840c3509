-- Each typological category also counts towards the featural kind.
select
    * exclude (kind),
    unnest(if(kind like 'script%', [kind], [kind, 'featural'])) as kind
from {{ ref('int_imputation_tallies') }}
