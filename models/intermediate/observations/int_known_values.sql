with features as (
    select feature_id, matrix, feature from {{ ref('int_features') }}
),

settings as (
    select is_added_preferred from {{ ref('stg_settings') }}
),

statements as (
    select false as is_published, glottocode, feature, value, is_added from {{ ref('observations') }}
    union all
    select false as is_published, glottocode, feature, value, false as is_added from {{ ref('int_script_values') }}
    union all
    select true as is_published, glottocode, feature, value, false as is_added
    from {{ ref('int_published_script_values') }}
),

aggregated as (
    select
        statements.glottocode,
        features.feature_id,
        max(statements.value) as value,
        avg(statements.value) as mean,
        avg(statements.value) filter (where statements.is_added and settings.is_added_preferred) as preferred
    from statements
    cross join settings
    inner join features
        on statements.feature = features.feature and statements.is_published = (features.matrix = 'script_published')
    group by statements.glottocode, features.feature_id
)

select
    glottocode,
    feature_id,
    cast(coalesce(ceil(preferred), value) as tinyint) as value,
    cast(coalesce(preferred, mean) as float) as mean
from aggregated
