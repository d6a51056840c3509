select glottocode, parent, is_core from {{ ref('int_languoids') }}
where is_listed and parent is not null
