select
    script,
    name,
    type,
    region,
    status,
    direction,
    baseline,
    letter_case,
    white_space,
    diacritics,
    contextual_forms,
    complex_positioning,
    reordering,
    split_graphs,
    ligatures,
    provenance
from {{ source('seeds', 'script_properties') }}
order by script
