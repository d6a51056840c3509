with features as (
    select feature_id, feature from {{ ref('int_features') }}
    where matrix != 'script_published'
)

select
    inherited.glottocode,
    features.feature,
    inherited.value,
    inherited.mean,
    if(inherited.donor is null, 'observed', 'inherited') as origin,
    inherited.donor
from {{ ref('int_inherited_values') }} as inherited
inner join features on inherited.feature_id = features.feature_id
order by inherited.glottocode, inherited.feature_id
