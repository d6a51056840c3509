select glottocode, feature, source, value, is_added from {{ ref('int_source_values') }}
union all
select glottocode, feature, 'DERIVED' as source, value, false as is_added from {{ ref('int_derived_values') }}
order by glottocode, feature, source
