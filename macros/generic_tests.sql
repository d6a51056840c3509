{# `make` leaves out the analysis models, and a bare `dbt test` must still pass after it. #}
{% macro rows_of(model, columns) -%}
    {%- if execute and model is not string and load_relation(model) is none -%}
        {%- do log(model.identifier ~ ' is not built, so there is nothing to test.', true) -%}
        (select {% for column in columns %}0 as {{ column }}, {% endfor %} where false)
    {%- else -%}
        {{ model }}
    {%- endif -%}
{%- endmacro %}


{# The columns are never NULL, and together they are unique. #}
{% test is_key(model, columns) %}
    select {{ columns | join(', ') }}
    from {{ rows_of(model, columns) }}
    group by all
    having count(*) > 1 {% for column in columns %} or {{ column }} is null {% endfor %}
{% endtest %}


{# Each column is NULL or within its bounds. DuckDB sorts NaN above every number, so NaN fails too. #}
{% test in_range(model, ranges) %}
    select {{ ranges | join(', ') }}
    from {{ rows_of(model, ranges) }}
    where false {% for column, (low, high) in ranges.items() %} or {{ column }} not between {{ low }} and {{ high }} {% endfor %}
{% endtest %}
