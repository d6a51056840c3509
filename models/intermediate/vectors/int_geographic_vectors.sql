with places as (
    select glottocode, latitude, longitude from {{ ref('int_languoids') }}
    where is_listed and latitude is not null
),

-- The anchors' coordinates are in their names: GC_-83_42.
anchors as (
    select
        list({
            'latitude': radians(cast(split_part(feature, '_', 2) as double)),
            'longitude': radians(cast(split_part(feature, '_', 3) as double))
        } order by position) as points
    from {{ ref('stg_uriel__array_features') }}
    where matrix = 'geographic'
),

points as (
    select distinct latitude, longitude from places
),

-- Great-circle distances, as shares of half the Earth's circumference.
vectors as (
    select
        points.latitude,
        points.longitude,
        list_transform(anchors.points, lambda anchor: cast(acos(least(1, greatest(
            -1,
            sin(radians(points.latitude)) * sin(anchor.latitude)
            + cos(radians(points.latitude)) * cos(anchor.latitude) * cos(radians(points.longitude) - anchor.longitude)
        ))) / pi() as float)) as vector
    from points
    cross join anchors
)

select places.glottocode, vectors.vector
from places
inner join vectors on places.latitude = vectors.latitude and places.longitude = vectors.longitude
order by places.glottocode
