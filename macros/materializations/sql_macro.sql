{#
    Stores a model as a DuckDB macro, which works in the shell on the file alone. In `meta`:
      parameters  the macro's parameter list
      returns     table; value (a query that gives one cell); or expression (`select EXPRESSION as name`,
                  stored bare, so that it costs no subquery)
#}
{% materialization sql_macro, adapter='duckdb' %}
    {%- set name = this.include(database=false) -%}
    {%- set returns = config.meta_get('returns') -%}
    {#- Without the database's name, a copy of the file works under any name. -#}
    {%- set body = sql | replace('"' ~ this.database ~ '".', '') -%}
    {%- if returns == 'expression' -%}
        {%- set body = modules.re.search('(?ms)^select\s(.*)\sas \w+\s*\Z', body).group(1) -%}
    {%- endif -%}

    {% call statement('main') %}
        create or replace macro {{ name }}({{ config.meta_get('parameters') }})
        as {{ 'table' if returns == 'table' }} (
            {{ body }}
        );
        comment on macro {{ 'table' if returns == 'table' }} {{ name }} is {{ sql_text(model.description) }};
    {% endcall %}
    {{ adapter.commit() }}
    {{ return({'relations': []}) }}
{% endmaterialization %}
