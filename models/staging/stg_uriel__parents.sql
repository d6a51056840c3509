select
    "Language Glot" as glottocode,
    "Language Name" as name,
    string_split("Dialect(s) Glot", ', ') as children,
    string_split("Dialect(s) Name(s)", ', ') as child_names
from {{ source('uriel', 'parents') }}
