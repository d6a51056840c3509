{{ config(meta={'parameters': 'codes, kind, method', 'returns': 'table'}) }}

-- Our columns are renamed, so that a caller's column called `kind` or `method` is not taken for them.
with stored_vectors as not materialized (
    select vectors.glottocode, vectors.kind as stored_kind, vectors.method as stored_method, vectors.vector
    from {{ ref('vectors') }} as vectors
),

stored_masks as not materialized (
    select masks.glottocode, masks.kind as stored_kind, masks.observed
    from {{ ref('int_observed_masks') }} as masks
),

asked as (
    select
        resolved.place,
        resolved.code,
        resolved.glottocode,
        if({{ ref('checked') }}('kind', kind, {{ setting('kinds') }}) = 'script', resolved.script, null) as script,
        list_contains({{ setting('probabilistic_methods') }}, {{ ref('checked_method') }}(method))
        and kind != 'geographic' as is_probabilistic
    from {{ ref('resolve_all') }}(codes) as resolved
),

found as (
    select asked.place, stored_vectors.vector
    from stored_vectors
    inner join asked on stored_vectors.glottocode = asked.glottocode
    where
        stored_vectors.stored_kind = kind
        and stored_vectors.stored_method = if(kind = 'geographic', 'observed', {{ ref('checked_method') }}(method))
),

loaded as (
    select
        asked.*,
        cast(if(asked.script is null, found.vector, script_vectors.vector) as double[]) as cells,
        if(asked.script is null, stored_masks.observed, script_vectors.observed) as observed
    from asked
    left join found on asked.place = found.place
    left join stored_masks on asked.glottocode = stored_masks.glottocode and stored_masks.stored_kind = kind
    left join {{ ref('int_script_vectors') }} as script_vectors on asked.script = script_vectors.script
)

select
    loaded.place,
    loaded.code,
    loaded.glottocode,
    loaded.script,
    loaded.observed,
    loaded.cells,
    lineages.ancestor_ids,
    lineages.own_language_id,
    lineages.is_dialect,
    list_count(loaded.cells) = len(loaded.cells) as is_complete,
    if(is_complete, loaded.cells, list_transform(loaded.cells, lambda cell: coalesce(cell, 0))) as x,
    -- Each of these lists is NULL where the formula can do without it, which is most of the time.
    if(is_complete, null, list_transform(loaded.cells, lambda cell: cast(cell is not null as double))) as known,
    if(loaded.is_probabilistic, null, list_transform(x, lambda cell: cell * cell)) as squares,
    if(loaded.is_probabilistic, list_transform(x, lambda p: sqrt(p * (1 - p))), null) as spread,
    -- The expected square of a probability's value is p itself, since the true value is 0 or 1.
    list_sum(coalesce(squares, x)) as total_mass
from loaded
inner join {{ ref('int_lineages') }} as lineages on loaded.glottocode = lineages.glottocode
