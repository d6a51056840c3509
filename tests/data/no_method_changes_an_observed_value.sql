with filled as not materialized (
    select glottocode, method, matrix, cells from {{ ref('int_filled_values') }}
)

select filled.glottocode, filled.method, filled.matrix
from filled
inner join filled as observed on filled.glottocode = observed.glottocode and filled.matrix = observed.matrix
where
    observed.method = 'observed'
    and filled.method != 'observed'
    and list_bool_or(list_transform(
        range(1, len(filled.cells) + 1), lambda i: observed.cells[i] != coalesce(filled.cells[i], -1)
    ))
