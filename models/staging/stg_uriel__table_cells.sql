{% set tables = {
    'UPDATED_SAPHON': ('saphon', 'glottocode'),
    'BDPROTO': ('bdproto', 'language_id'),
    'GRAMBANK': ('grambank', 'language_id'),
    'APICS': ('apics', 'language_id'),
    'EWAVE': ('ewave', 'language_id'),
} %}

-- Unknown cells keep their rows: SAPHON's overwrite what URIEL had.
{% for name, (table, code_column) in tables.items() %}
    select
        {{ code_column }} as glottocode,
        feature,
        '{{ name }}' as source,
        cast(nullif(cast(cell as float), -1) as tinyint) as value
    from (
        unpivot {{ source('uriel', table) }}
        on columns('^(S|P|INV|M)_')
        into name feature value cell
    )
    where {{ code_column }} is not null
    {{ 'union all' if not loop.last }}
{% endfor %}
