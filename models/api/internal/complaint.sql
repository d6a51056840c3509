{{ config(meta={'parameters': 'code_or_name, its_candidates', 'returns': 'value'}) }}

with asked as (
    select
        coalesce(cast(code_or_name as varchar), '') as asked_text,
        {{ code_key('left(asked_text, 100)') }} as asked_key,
        its_candidates as asked_candidates
),

suggestions as (
    select lookup.glottocode, max(jaro_winkler_similarity(asked.asked_key, lookup.key)) as similarity
    from asked
    cross join {{ ref('int_code_lookup') }} as lookup
    where
        asked.asked_candidates is null
        and (lookup.scheme = 'glottocode') = regexp_matches(asked.asked_key, '[0-9]{3}')
        and jaro_winkler_similarity(asked.asked_key, lookup.key) > 0.8
    group by lookup.glottocode

    union all

    select unnest(asked_candidates) as glottocode, 1 as similarity from asked
),

offered as (
    select list(
        concat(languoids.name, ' (', languoids.glottocode, ')')
        order by suggestions.similarity desc, languoids.is_core desc, languoids.glottocode asc
    ) as names
    from suggestions
    inner join {{ ref('int_languoids') }} as languoids on suggestions.glottocode = languoids.glottocode
)

select
    concat('''', left(asked.asked_text, 100), '''', case
        when len(asked.asked_candidates) > 1 then ' is ambiguous: ' || array_to_string(offered.names, ', ')
        when len(asked.asked_candidates) = 1 then ' is not a core language, and this build has Glottolog off'
        else concat(' is unknown', ' (did you mean ' || array_to_string(offered.names[:3], ', ') || '?)')
    end) as complaint
from asked
cross join offered
