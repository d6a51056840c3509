with observed as (
    select glottocode, kind, vector from {{ ref('vectors') }}
    where method = 'observed' and kind != 'geographic'
),

masks as (
    select glottocode, kind, {{ known_bits('vector') }} as observed from observed

    union all

    -- A place is known in full or not at all.
    select glottocode, 'geographic' as kind, cast(repeat('1', len(vector)) as bit) as observed
    from {{ ref('int_geographic_vectors') }}
)

select glottocode, kind, observed from masks
order by kind, glottocode
