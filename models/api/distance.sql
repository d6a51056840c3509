{{ config(meta={
    'parameters': "a, b, kind := 'featural', method := null, metric := 'angular'", 'returns': 'value'
}) }}

with pair as (
    select cast(a as varchar) as first_code, cast(b as varchar) as second_code
)

-- A NULL language gives a NULL distance, as in any SQL function.
select max(compared.distance) as distance
from {{ ref('comparisons') }}(
    (select list_filter([pair.first_code], lambda code: code is not null) from pair),
    (select list_filter([pair.second_code], lambda code: code is not null) from pair),
    kind, method, metric
) as compared
