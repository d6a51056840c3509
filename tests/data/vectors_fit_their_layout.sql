-- Each vector is as long as its list of features, and holds only values from 0 to 1.
with lengths as (
    select kind, method, count(*) as features from {{ ref('vector_features') }}
    group by kind, method
)

select vectors.glottocode, vectors.kind, vectors.method
from {{ ref('vectors') }} as vectors
left join lengths on vectors.kind = lengths.kind and vectors.method = lengths.method
where
    -- The featural vectors repeat the four categories, and are half of all the values.
    vectors.kind != 'featural'
    and (
        len(vectors.vector) is distinct from lengths.features
        or list_min(vectors.vector) < 0
        or list_max(vectors.vector) > 1
    )
