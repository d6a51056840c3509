select
    language_id as glottocode,
    language_name as name,
    cast(latitude as double) as latitude,
    -- The source centres its map on the Pacific, so the Americas run past 180 degrees.
    round(cast(longitude as double) - if(cast(longitude as double) > 180, 360, 0), 8) as longitude
from {{ source('uriel', 'languoids') }}
