models:
  - name: int_filled_values
    description: One row per languoid, method and matrix with any value, as a list in the order of `int_features`.
  - name: int_vector_layouts
    description: One row per kind and method, with the features of its vectors and their positions in the matrix.
  - name: int_geographic_vectors
    description: One row per listed languoid with a place, with its distances to URIEL's 299 anchors.
  - name: int_observed_masks
    description: One row per languoid and kind with observed data, with a bit for each feature.
  - name: int_default_candidates
    description: One row per kind and language that `nearest` offers.

unit_tests:
  - name: layouts_leave_features_out
    description: Redundant features always, and dialectal ones where a method estimates.
    model: int_vector_layouts
    given:
      - input: ref('stg_settings')
        format: sql
        rows: |
          select ['mean', 'observed'] as methods, ['observed'] as copying_methods
      - input: ref('int_features')
        format: csv
        rows: |
          matrix,feature,position,category,is_redundant,is_dialectal
          typological,A,1,syntactic,false,false
          typological,B,2,syntactic,true,false
          typological,C,3,syntactic,false,true
    expect:
      format: sql
      rows: |
        select kind, method, 'typological' as matrix, features, positions
        from (values ('syntactic'), ('featural')) as k (kind),
          (values ('observed', ['A', 'C'], [1, 3]), ('mean', ['A'], [1])) as m (method, features, positions)

  - name: distances_to_anchors
    description: From the equator, the pole is half of the way round and the antipode all of it.
    model: int_geographic_vectors
    given:
      - input: ref('int_languoids')
        format: csv
        rows: |
          glottocode,latitude,longitude,is_listed
          x,0,0,true
          nowhere,,,true
      - input: ref('stg_uriel__array_features')
        format: csv
        rows: |
          matrix,feature,position
          geographic,GC_90_0,2
          geographic,GC_0_0,1
          geographic,GC_0_-180,3
    expect:
      format: sql
      rows: |
        select 'x' as glottocode, [0, 0.5, 1]::float[] as vector

  - name: masks_mark_observed_values
    description: A 0 is observed too, and an estimate is not.
    model: int_observed_masks
    given:
      - input: ref('vectors')
        format: sql
        rows: |
          select 'x' as glottocode, 'syntactic' as kind, 'observed' as method, [0, null, 1] as vector
          union all select 'x', 'syntactic', 'mean', [0, 1, 1]
      - input: ref('int_geographic_vectors')
        format: sql
        rows: |
          select 'x' as glottocode, [0.5, 0.5] as vector
    expect:
      format: sql
      rows: |
        select 'x' as glottocode, 'syntactic' as kind, '101'::bit as observed union all select 'x', 'geographic', '11'::bit

  - name: candidates_are_documented_languages
    description: No dialect or bookkeeping entry, even with data.
    model: int_default_candidates
    given:
      - input: ref('int_languoids')
        format: csv
        rows: |
          glottocode,level,is_listed,is_bookkeeping
          lang,language,true,false
          bare,language,true,false
          dial,dialect,true,false
          book,language,true,true
      - input: ref('int_observed_masks')
        format: sql
        rows: |
          select unnest(['lang', 'dial', 'book']) as glottocode, 'syntactic' as kind
    expect:
      format: csv
      rows: |
        kind,glottocode
        syntactic,lang
        genetic,lang
        genetic,bare
