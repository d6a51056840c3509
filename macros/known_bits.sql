{# A bit string with a 1 for each known value of a vector. #}
{% macro known_bits(vector) -%}
    cast(array_to_string(list_transform({{ vector }}, lambda cell: if(cell is null, '0', '1')), '') as bit)
{%- endmacro %}
