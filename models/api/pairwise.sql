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
)

select compared.language_a, compared.language_b, compared.distance, compared.shared_features
from
    {{ ref('comparisons') }}(
        (
            select
                if(
                    sides.pairs <= {{ setting('most_pairs') }},
                    sides.row_list,
                    error(
                        concat(
                            sides.pairs,
                            ' pairs are over the limit of {{ setting("most_pairs") }}. Use `urieldb export`.'
                        )
                    )
                )
            from sides
        ),
        (select sides.column_list from sides),
        kind, method, metric
    ) as compared
order by compared.place_a, compared.place_b
