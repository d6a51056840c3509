with languoids as (
    select glottocode, name, level from {{ ref('int_languoids') }}
),

targets as (
    select iso639_3, glottocode, is_macrolanguage from {{ ref('int_iso_targets') }}
),

iso as (
    select iso639_3, iso639_2b, iso639_2t, iso639_1 from {{ ref('stg_iso__codes') }}
),

described as (
    select glottocode, iso639_3, iso639_5, wikipedia from {{ ref('stg_qq__languoids') }}
),

cldr as (
    select relation, code, value from {{ ref('stg_cldr__facts') }}
),

exceptions as (
    select code, scheme, iso639_3, glottocode from {{ ref('stg_seeds__code_exceptions') }}
    where scheme in ('wikipedia', 'dataset')
),

iso_spellings as (
    unpivot (select *, iso639_3 as target from iso)
    on iso639_1, iso639_2b, iso639_2t
    into name scheme value code
),

members as (
    select members.iso639_3, unnest([iso.iso639_3, iso.iso639_1]) as macrolanguage
    from {{ ref('stg_iso__macrolanguages') }} as members
    inner join iso on members.macrolanguage = iso.iso639_3
),

-- Each spelling points to an ISO 639-3 code, or else straight to a Glottocode.
spellings as (
    select glottocode as code, 'glottocode' as scheme, glottocode from languoids

    union all by name
    select
        targets.iso639_3 as code,
        if(iso.iso639_3 is null, 'retired', 'iso639_3') as scheme,
        targets.iso639_3
    from targets
    left join iso on targets.iso639_3 = iso.iso639_3

    union all by name
    select code, scheme, target as iso639_3 from iso_spellings

    union all by name
    select iso639_5 as code, 'iso639_5' as scheme, glottocode from described

    -- qwanqwa links most ISO 639-5 codes. The rest carry their family's name: "Slavic languages".
    union all by name
    select cldr.code, 'iso639_5' as scheme, languoids.glottocode
    from cldr
    inner join languoids on regexp_replace(cldr.value, ' (languages|\(family\))$', '') = languoids.name
    anti join described on cldr.code = described.iso639_5 and described.glottocode is not null
    where cldr.relation = 'collection' and len(cldr.code) = 3 and languoids.level = 'family'

    -- CLDR also replaces codes that are in use (tl by fil); those keep their own meaning.
    union all by name
    select cldr.code, if(cldr.code like '%-%', 'bcp47', 'retired') as scheme, iso.iso639_3
    from cldr
    inner join iso on split_part(cldr.value, '-', 1) = coalesce(iso.iso639_1, iso.iso639_3)
    anti join targets on cldr.code = targets.iso639_3
    anti join iso_spellings on cldr.code = iso_spellings.code
    -- zh-cmn-Hans and its like are left to be read as a code and a subtag, which keeps the script.
    where cldr.relation = 'replacement' and not regexp_matches(cldr.value, '-[A-Z][a-z]{3}$')

    -- An extended language subtag: ar-arz.
    union all by name
    select macrolanguage || '-' || iso639_3 as code, 'bcp47' as scheme, iso639_3 from members

    union all by name
    select described.wikipedia as code, 'wikipedia' as scheme, described.iso639_3, described.glottocode
    from described
    anti join exceptions on described.wikipedia = exceptions.code

    union all by name
    select code, scheme, iso639_3, glottocode from exceptions
)

select
    spellings.code,
    spellings.scheme,
    languoids.glottocode,
    bool_and(coalesce(targets.is_macrolanguage, false)) as is_macrolanguage
from spellings
left join targets on spellings.iso639_3 = targets.iso639_3
inner join languoids on coalesce(targets.glottocode, spellings.glottocode) = languoids.glottocode
where spellings.code is not null
group by spellings.code, spellings.scheme, languoids.glottocode
