{{ config(meta={'parameters': 'known_table, is_core_only', 'returns': 'table'}) }}

with parents as (
    select glottocode, parent from {{ ref('int_listed_parents') }}
    where is_core or not is_core_only
),

inherited as (
    {{ inherited_values('query_table(known_table)', 'parents') }}
)

select glottocode, feature_id, mean from inherited
