select ancestry.glottocode, ancestry.ancestor, ancestry.generations, ancestry.is_genealogical
from {{ ref('int_ancestry') }} as ancestry
semi join {{ ref('languages') }} as languages on ancestry.glottocode = languages.glottocode
order by ancestry.glottocode, ancestry.generations
