with languages as (
    select language_id, glottocode from {{ ref('int_languoids') }}
    where is_listed and level = 'language' and not is_bookkeeping
),

masks as (
    select glottocode, kind from {{ ref('int_observed_masks') }}
)

select masks.kind, languages.language_id, languages.glottocode
from languages
inner join masks on languages.glottocode = masks.glottocode

union all

select 'genetic' as kind, language_id, glottocode from languages
order by kind, glottocode
