select feature, category, is_redundant, is_dialectal
from {{ ref('int_features') }}
where matrix != 'script_published'
order by matrix desc, position asc
