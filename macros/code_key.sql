{# The form in which codes and names are compared: letter case, `_` or `-`, spacing and apostrophes aside. #}
{% macro code_key(text) -%}
    trim(regexp_replace(translate(lower(nfc_normalize({{ text }})), '_’ʼ', '-'''''), '[\s\pZ]+', ' ', 'g'))
{%- endmacro %}
