models:
  - name: int_published_script_values
    description: One row per language and known feature of the paper's script matrix.
  - name: int_script_values
    description: One row per language and known script feature, from its scripts.
  - name: int_script_vectors
    description: One row per script, with the vector that a script subtag chooses.

unit_tests:
  - name: scripts_are_joined
    description: Canonical scripts if any, else all, else the published vector if it has a 1. Unknowns are skipped.
    model: int_script_values
    given:
      - input: ref('script_features')
        format: csv
        rows: |
          script,feature,value
          Arab,ABJAD,1
          Cyrl,ABJAD,0
          Cyrl,CASE,1
      - input: ref('language_scripts')
        format: csv
        rows: |
          glottocode,script,is_canonical
          both,Arab,true
          both,Cyrl,true
          canon,Cyrl,true
          canon,Arab,false
          listed,Arab,false
      - input: ref('int_published_script_values')
        format: csv
        rows: |
          glottocode,feature,value
          canon,ABJAD,1
          published,CASE,1
          empty,CASE,0
    expect:
      format: csv
      rows: |
        glottocode,feature,value
        both,ABJAD,1
        both,CASE,1
        canon,ABJAD,0
        canon,CASE,1
        listed,ABJAD,1
        published,CASE,1

  - name: script_vectors_keep_their_gaps
    description: An unknown property is NULL in its place.
    model: int_script_vectors
    given:
      - input: ref('int_features')
        format: csv
        rows: |
          matrix,feature,position
          script,CASE,1
          script,ABJAD,2
          typological,S_SVO,1
      - input: ref('script_features')
        format: csv
        rows: |
          script,feature,value
          Arab,ABJAD,1
      - input: ref('scripts')
        format: csv
        rows: |
          script
          Arab
    expect:
      format: sql
      rows: |
        select 'Arab' as script, [null, 1]::float[] as vector, '01'::bit as observed
