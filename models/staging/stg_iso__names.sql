select
    id as iso639_3,
    print_name as name
from {{ source('iso', 'names') }}
