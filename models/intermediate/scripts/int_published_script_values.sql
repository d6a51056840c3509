with glottocodes as (
    select iso639_3, glottocode from {{ ref('stg_uriel__glottocodes') }}
),

cells as (
    select iso639_3, feature, value from {{ ref('stg_uriel__array_cells') }}
    where matrix = 'script_published'
)

select glottocodes.glottocode, cells.feature, cells.value
from cells
inner join glottocodes on cells.iso639_3 = glottocodes.iso639_3
