{{ config(meta={'parameters': 'code_or_name', 'returns': 'expression'}) }}

select struct_extract({{ ref('meaning') }}(code_or_name), 'glottocode') as glottocode
