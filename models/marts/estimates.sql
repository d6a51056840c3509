{{ config(materialized='view') }}

-- No database name in the references, so that the view works in a copy of the file.
with filled as not materialized (
    select glottocode, method, matrix, cells from {{ ref('int_filled_values').include(database=false) }}
),

headings as (
    select matrix, list(feature order by position) as features
    from {{ ref('int_features').include(database=false) }}
    where matrix != 'script_published'
    group by matrix
),

cells as (
    select
        filled.glottocode,
        filled.method,
        unnest(headings.features) as feature,
        unnest(filled.cells) as estimate,
        unnest(observed.cells) as observation
    from filled
    inner join headings on filled.matrix = headings.matrix
    left join filled as observed
        on filled.glottocode = observed.glottocode and filled.matrix = observed.matrix and observed.method = 'observed'
)

select
    glottocode,
    feature,
    method,
    coalesce(observation, estimate) as probability,
    observation is not null as is_observed
from cells
where probability is not null
