with listed as (
    select glottocode from {{ ref('int_languoids') }}
    where is_listed
),

-- Lower wins: ISO over the other schemes, any code over a name.
spellings as (
    select
        {{ code_key('code') }} as key,
        scheme,
        glottocode,
        is_macrolanguage,
        list_position([
            'glottocode', 'iso639_3', 'iso639_1', 'iso639_2t', 'iso639_2b', 'iso639_5', 'retired', 'bcp47',
            'dataset', 'wikipedia'
        ], scheme) as precedence,
        true as is_code
    from {{ ref('int_codes') }}

    union all

    select
        {{ code_key('code') }} as key,
        scheme,
        glottocode,
        is_macrolanguage,
        100 + precedence as precedence,
        false as is_code
    from {{ ref('int_names') }}
),

variants as (
    select * from spellings
    union all
    select * replace (strip_accents(key) as key, precedence + 100 as precedence) from spellings
    where key != strip_accents(key)
    union all
    select * replace (replace(scheme, '_', '-') || ':' || key as key) from spellings
),

best as (
    select * from variants
    qualify precedence = min(precedence) over (partition by key)
),

meanings as (
    select
        key,
        list_sort(list_distinct(list(glottocode))) as candidates,
        min(scheme) as scheme,
        bool_and(is_macrolanguage) as is_macrolanguage,
        bool_and(is_code) as is_code
    from best
    group by key
)

select
    meanings.key,
    listed.glottocode,
    if(listed.glottocode is null, meanings.candidates, null) as candidates,
    meanings.scheme,
    meanings.is_macrolanguage,
    meanings.is_code
from meanings
left join listed on if(len(meanings.candidates) = 1, meanings.candidates[1], null) = listed.glottocode
order by meanings.key
