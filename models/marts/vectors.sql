{{ config(meta={'parquet_rows': 8192}) }}

-- One branch for each method and kind keeps their rows together without sorting the vectors themselves.
{% set layouts_table = ref('int_vector_layouts') %}
{% set layouts = run_query(
    "select kind, method, matrix, cast(positions as varchar) from " ~ layouts_table ~ " order by method, kind"
) if execute else [] %}

{% for kind, method, matrix, positions in layouts %}
    select
        glottocode,
        '{{ kind }}' as kind,
        method,
        list_select(cells, {{ positions }}) as vector
    from {{ ref('int_filled_values') }}
    where method = '{{ method }}' and matrix = '{{ matrix }}' and list_count(vector) > 0

    union all
{% endfor %}

-- depends_on: {{ ref('int_filled_values') }}
select glottocode, 'geographic' as kind, 'observed' as method, vector
from {{ ref('int_geographic_vectors') }}
