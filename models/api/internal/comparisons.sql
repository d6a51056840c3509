{{ config(meta={'parameters': 'row_codes, column_codes, kind, method, metric', 'returns': 'table'}) }}

-- The distance formula. urieldb.kernels.distance is its twin for matrices, and a test holds them equal.
with sides as (
    select cast(row_codes as varchar[]) as row_list, cast(column_codes as varchar[]) as column_list
),

-- Both sides in one call, so that one error names every unknown code.
profiles as materialized (
    select profiles.*, profiles.place <= (select len(sides.row_list) from sides) as is_row
    from {{ ref('profiles') }}(
        (select list_concat(sides.row_list, sides.column_list) from sides), kind, method
    ) as profiles
),

products as (
    select
        a.place as place_a,
        b.place as place_b,
        a.code as language_a,
        b.code as language_b,
        b.glottocode as glottocode_b,
        a.glottocode = b.glottocode and coalesce(a.script, '') = coalesce(b.script, '') as is_same,
        if(a.ancestor_ids[1] = b.ancestor_ids[1], len(list_intersect(a.ancestor_ids, b.ancestor_ids)), 0)
            as shared_ancestors,
        shared_ancestors / sqrt(len(a.ancestor_ids) * len(b.ancestor_ids)) as kinship,
        -- r: how far the two languoids' unknown values go together.
        if(
            a.own_language_id = b.own_language_id,
            pow({{ setting('dialect_correlation') }}, cast(a.is_dialect as integer) + cast(b.is_dialect as integer)),
            {{ setting('kin_correlation') }} * pow(kinship, {{ setting('kin_exponent') }})
        ) as correlation,
        list_dot_product(a.x, b.x)
        + if(correlation > 0 and a.spread is not null, correlation * list_dot_product(a.spread, b.spread), 0)
            as product,
        if(b.is_complete, a.total_mass, list_dot_product(coalesce(a.squares, a.x), b.known)) as mass_a,
        if(a.is_complete, b.total_mass, list_dot_product(coalesce(b.squares, b.x), a.known)) as mass_b,
        if(a.is_complete or b.is_complete, mass_a + mass_b is not null, list_dot_product(a.known, b.known) > 0)
            as is_comparable,
        coalesce(bit_count(a.observed & b.observed), 0) as shared_observations
    from profiles as a
    cross join profiles as b
    where a.is_row and not b.is_row
),

cosines as (
    select
        *,
        case
            when is_same then 1
            when kind = 'genetic' then kinship
            when is_comparable is not true then null
            when mass_a = 0 or mass_b = 0 then cast(mass_a = mass_b as double)
            else least(1, product / sqrt(mass_a * mass_b))
        end as cosine
    from products
)

select
    place_a,
    place_b,
    language_a,
    language_b,
    glottocode_b,
    round(if(
        {{ ref('checked') }}('metric', metric, {{ setting('metrics') }}) = 'cosine',
        1 - cosine,
        2 / pi() * acos(cosine)
    ), {{ setting('decimals') }}) as distance,
    cast(if(kind = 'genetic', shared_ancestors, shared_observations) as integer) as shared_features
from cosines
