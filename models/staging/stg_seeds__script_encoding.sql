select
    feature,
    property,
    category
from {{ source('seeds', 'script_encoding') }}
