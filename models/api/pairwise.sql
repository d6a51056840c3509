{{ config(meta={
    'parameters': "codes, kind := 'featural', method := null, metric := 'angular', others := null",
    'returns': 'table'
}) }}

with given as (
    select cast(codes as varchar[]) as row_list, cast(others as varchar[]) as other_list
),

sides as (
    select row_list, coalesce(other_list, row_list) as column_list, len(row_list) * len(column_list) as pairs
    from given
),

limited as (
    select
        column_list,
        if(
            pairs <= {{ setting('most_pairs') }},
            row_list,
            error(concat(pairs, ' pairs are over the limit of {{ setting("most_pairs") }}. Use `urieldb export`.'))
        ) as allowed_rows
    from sides
)

select compared.language_a, compared.language_b, compared.distance, compared.shared_features
from
    {{ ref('comparisons') }}(
        (select limited.allowed_rows from limited), (select limited.column_list from limited), kind, method, metric
    ) as compared
order by compared.place_a, compared.place_b
