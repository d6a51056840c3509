-- A code that was split has several successors, which its remedy names in brackets.
select
    id as iso639_3,
    unnest(if(change_to is null, regexp_extract_all(ret_remedy, '\[([a-z]{3})\]', 1), [change_to])) as successor
from {{ source('iso', 'retirements') }}
