with script_features as (
    select script, feature, value from {{ ref('script_features') }}
),

published as (
    select glottocode, feature, value from {{ ref('int_published_script_values') }}
),

chosen_scripts as (
    select glottocode, script from {{ ref('language_scripts') }}
    qualify is_canonical = bool_or(is_canonical) over (partition by glottocode)
),

joined as (
    select
        chosen_scripts.glottocode,
        script_features.feature,
        cast(bool_or(script_features.value = 1) as tinyint) as value
    from chosen_scripts
    inner join script_features on chosen_scripts.script = script_features.script
    where script_features.value is not null
    group by chosen_scripts.glottocode, script_features.feature
)

select glottocode, feature, value from joined

union all

select published.glottocode, published.feature, published.value
from published
anti join joined on published.glottocode = joined.glottocode
-- A published row with nothing set describes no script.
qualify max(published.value) over (partition by published.glottocode) = 1
