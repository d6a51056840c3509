models:
  - name: int_added_files
    description: One row per file that the user added.
  - name: int_added_values
    description: One row per language, feature and added source.
  - name: int_source_values
    description: One row per language, feature and chosen or added source, before anything is derived.
  - name: int_rules
    description: One row per rule of URIEL+ and feature that it sets.
  - name: int_derived_values
    description: One row per language and feature that the rules give a value.
  - name: int_features
    description: One row per matrix and feature, with its position there.
  - name: int_known_values
    description: One row per language and feature that is observed, with the union and the mean of its sources.
  - name: int_inherited_values
    description: One row per languoid and feature known in its lineage.

unit_tests:
  - name: saphon_overwrites_and_vars_choose
    description: SAPHON's table replaces URIEL's layer, with unknowns too. Unchosen sources and unmapped codes fall out.
    model: int_source_values
    given:
      - input: ref('stg_settings')
        format: sql
        rows: |
          select ['UPDATED_SAPHON'] as sources, true as is_added_preferred
      - input: ref('stg_uriel__glottocodes')
        format: csv
        rows: |
          iso639_3,glottocode
          xxx,x
      - input: ref('stg_uriel__table_cells')
        format: csv
        rows: |
          glottocode,feature,source,value
          x,A,UPDATED_SAPHON,0
          x,B,UPDATED_SAPHON,
          x,A,GRAMBANK,1
      - input: ref('int_added_values')
        format: csv
        rows: |
          glottocode,feature,source,value
          x,A,mine,1
      - input: ref('stg_uriel__array_cells')
        format: csv
        rows: |
          matrix,iso639_3,feature,source,value
          typological,xxx,A,PHOIBLE_SAPHON,1
          typological,xxx,B,PHOIBLE_SAPHON,1
          typological,xxx,C,PHOIBLE_SAPHON,1
          typological,zho,C,PHOIBLE_SAPHON,1
    expect:
      format: csv
      rows: |
        glottocode,feature,source,value,is_added,is_overridden
        x,A,UPDATED_SAPHON,0,false,true
        x,C,UPDATED_SAPHON,1,false,false
        x,A,mine,1,true,false

  - name: rules_are_parsed
    description: One record can hold several collapses.
    model: int_rules
    given:
      - input: ref('stg_uriel__feature_mappings')
        format: sql
        rows: |
          from (values
            ('URIEL', 'WALS', 'exact_collapse', ['1'], ['T', 'U'], ['OR(A, B)', 'OR(C)']),
            ('URIELPLUS', 'DERIVED', 'positive_implication', ['X'], ['Y'], ['1']),
            ('URIEL', 'WALS', 'direct', ['X'], ['X'], ['value'])
          ) as t (database_name, source, relationship, inputs, targets, expressions)
    expect:
      format: sql
      rows: |
        select 'exact_collapse' as relationship, 'WALS' as source, 'T' as target, ['A', 'B'] as operands
        union all select 'exact_collapse', 'WALS', 'U', ['C']
        union all select 'positive_implication', null, 'Y', ['X']

  - name: three_valued_or_and_implications
    description: One known 0 is not enough for a 0. Implications chain, survive a loop, and never fire on a 0.
    model: int_derived_values
    given:
      - input: ref('int_rules')
        format: sql
        rows: |
          select 'exact_collapse' as relationship, 'WALS' as source, 'OR' as target, ['A', 'B'] as operands
          union all select 'exact_collapse', null, 'OR', ['A', 'B']
          union all select 'positive_implication', null, 'Y', ['X']
          union all select 'positive_implication', null, 'Z', ['Y']
          union all select 'positive_implication', null, 'Y', ['Z']
      - input: ref('stg_settings')
        format: sql
        rows: |
          select ['DERIVED'] as sources
      - input: ref('int_source_values')
        format: csv
        rows: |
          glottocode,feature,source,value,is_added,is_overridden
          one,A,WALS,1,false,false
          zero,A,WALS,0,false,false
          zero,B,WALS,0,false,false
          unknown,A,WALS,0,false,false
          unknown,B,SSWL,1,false,false
          echo,OR,SSWL,0,false,false
          mine,A,mine,1,true,false
          chain,X,WALS,1,false,false
          absent,X,WALS,0,false,false
          overridden,X,WALS,1,false,true
    expect:
      format: csv
      rows: |
        glottocode,feature,value
        one,OR,1
        zero,OR,0
        echo,OR,0
        mine,OR,1
        chain,Y,1
        chain,Z,1

  - name: features_are_flagged_and_placed
    description: A folded feature is redundant unless a source maps onto it. Dialectal ones go last.
    model: int_features
    given:
      - input: ref('stg_uriel__feature_mappings')
        format: sql
        rows: |
          from (values
            ('APICS', 'exact_collapse', 'collapsed_into', ['1'], ['S_SVO', 'P_KEPT'], ['S_SV']),
            ('WALS', 'direct', 'represented', ['2'], [], ['P_KEPT']),
            ('EWAVE', 'direct', 'represented', ['3'], [], ['M_AINT'])
          ) as t (database_name, relationship, disposition, inputs, bundled_columns, targets)
      - input: ref('stg_uriel__array_features')
        format: csv
        rows: |
          matrix,feature,position
          typological,S_SVO,1
          script_published,SC_CASE,1
      - input: ref('int_added_values')
        format: csv
        rows: |
          feature,category
          tone,phonological
      - input: ref('observations')
        format: csv
        rows: |
          feature
          S_SVO
          P_KEPT
          M_AINT
          tone
    expect:
      format: csv
      rows: |
        matrix,feature,position,category,is_redundant,is_dialectal
        script,SC_CASE,1,script,false,false
        script_published,SC_CASE,1,script,false,false
        typological,S_SVO,1,syntactic,true,false
        typological,P_KEPT,2,phonological,false,false
        typological,tone,3,phonological,false,false
        typological,M_AINT,4,morphological,false,true

  - name: sources_that_disagree
    description: The union is 1 and the mean a fraction. The two script matrices stay apart.
    model: int_known_values
    given:
      - input: ref('int_features')
        format: csv
        rows: |
          feature_id,matrix,feature
          1,typological,A
          2,script,SC
          3,script_published,SC
      - input: ref('stg_settings')
        format: sql
        rows: |
          select false as is_added_preferred
      - input: ref('observations')
        format: csv
        rows: |
          glottocode,feature,value,is_added
          x,A,1,false
          x,A,0,false
          x,A,0,false
          x,A,0,true
      - input: ref('int_script_values')
        format: csv
        rows: |
          glottocode,feature,value
          x,SC,1
      - input: ref('int_published_script_values')
        format: csv
        rows: |
          glottocode,feature,value
          x,SC,0
    expect:
      format: csv
      rows: |
        glottocode,feature_id,value,mean
        x,1,1,0.25
        x,2,1,1
        x,3,0,0

  - name: a_preferred_source_wins
    description: Even with a 0.
    model: int_known_values
    given:
      - input: ref('int_features')
        format: csv
        rows: |
          feature_id,matrix,feature
          1,typological,A
          2,script,SC
          3,script_published,SC
      - input: ref('stg_settings')
        format: sql
        rows: |
          select true as is_added_preferred
      - input: ref('observations')
        format: csv
        rows: |
          glottocode,feature,value,is_added
          x,A,1,false
          x,A,0,false
          x,A,0,false
          x,A,0,true
      - input: ref('int_script_values')
        format: csv
        rows: |
          glottocode,feature,value
          x,SC,1
      - input: ref('int_published_script_values')
        format: csv
        rows: |
          glottocode,feature,value
          x,SC,0
    expect:
      format: csv
      rows: |
        glottocode,feature_id,value,mean
        x,1,0,0
        x,2,1,1
        x,3,0,0

  - name: nearest_known_value_wins
    description: The donor is where the value is observed, and an empty tree gets nothing.
    model: int_inherited_values
    given:
      - input: ref('int_known_values')
        format: csv
        rows: |
          glottocode,feature_id,value
          root,1,1
          root,2,1
          mid,1,0
      - input: ref('int_listed_parents')
        format: csv
        rows: |
          glottocode,parent
          mid,root
          leaf,mid
          other,lone
      - input: ref('stg_settings')
        format: sql
        rows: |
          select true as has_lineage
    expect:
      format: csv
      rows: |
        glottocode,feature_id,value,donor
        root,1,1,
        root,2,1,
        mid,1,0,
        mid,2,1,root
        leaf,1,0,mid
        leaf,2,1,root

  - name: lineage_can_be_switched_off
    description: Only observed values remain.
    model: int_inherited_values
    given:
      - input: ref('int_known_values')
        format: csv
        rows: |
          glottocode,feature_id,value
          root,1,1
          root,2,1
          mid,1,0
      - input: ref('int_listed_parents')
        format: csv
        rows: |
          glottocode,parent
          mid,root
          leaf,mid
          other,lone
      - input: ref('stg_settings')
        format: sql
        rows: |
          select false as has_lineage
    expect:
      format: csv
      rows: |
        glottocode,feature_id,value,donor
        root,1,1,
        root,2,1,
        mid,1,0,
