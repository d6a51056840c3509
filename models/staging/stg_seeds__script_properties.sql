-- An empty property is unknown, and gets no row.
select
    script,
    property,
    string_split(cell, '|') as categories
from (
    unpivot {{ source('seeds', 'script_properties') }}
    on columns(* exclude (script, name, provenance))
    into name property value cell
)
