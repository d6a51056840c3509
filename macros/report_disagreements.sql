{# Says how often each added source disagrees with the bundled ones, and who wins. #}
{% macro report_disagreements() %}
    {% if execute and flags.WHICH in ('run', 'build') %}
        {% set query %}
            select
                source,
                disagreeing_cells,
                overlapping_cells,
                if(
                    is_added_preferred,
                    'Its values win.',
                    'Both count in the ' || aggregation || '; --prefer-added (the var prefer_added) lets its values win.'
                )
            from {{ this }} cross join {{ ref('stg_settings') }}
            where is_added
        {% endset %}
        {% for name, disagreeing, overlapping, outcome in run_query(query) %}
            {% set counts = disagreeing ~ ' of the ' ~ overlapping ~ ' cells that both have. ' %}
            {% do log(name ~ ' disagrees with the bundled sources in ' ~ counts ~ (outcome if disagreeing else ''), true) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
