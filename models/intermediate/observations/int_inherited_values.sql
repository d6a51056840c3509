with known as (
    select glottocode, feature_id, value, mean from {{ ref('int_known_values') }}
),

parents as (
    select parents.glottocode, parents.parent
    from {{ ref('int_listed_parents') }} as parents
    cross join {{ ref('stg_settings') }} as settings
    where settings.has_lineage
),

inherited as (
    {{ inherited_values('known', 'parents') }}
)

select glottocode, feature_id, value, mean, donor from inherited
