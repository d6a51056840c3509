unit_tests:
  - name: properties_are_one_hot_encoded
    description: Direction can have several values, and an unknown property gives no row.
    model: script_features
    given:
      - input: ref('stg_seeds__script_properties')
        format: sql
        rows: |
          from (values ('Arab', 'direction', ['ltr', 'rtl']), ('Arab', 'ligatures', ['optional']), ('Latn', 'direction', ['ltr']))
            as t (script, property, categories)
      - input: ref('stg_seeds__script_encoding')
        format: csv
        rows: |
          feature,property,category
          LTR,direction,ltr
          RTL,direction,rtl
          LIGATURES,ligatures,optional
          LIGATURES,ligatures,required
          REQUIRED,ligatures,required
    expect:
      format: csv
      rows: |
        script,feature,value
        Arab,LTR,1
        Arab,RTL,1
        Arab,LIGATURES,1
        Arab,REQUIRED,0
        Latn,LTR,1
        Latn,RTL,0

  - name: cldr_supplies_a_main_script
    description: But not one that is canonical for no language. Unwritten is no script.
    model: language_scripts
    given:
      - input: ref('stg_qq__languoids')
        format: sql
        rows: |
          select 'uzb' as glottocode, [{'script': 'Cyrl', 'is_canonical': true}, {'script': 'Latn', 'is_canonical': null}] as scripts
          union all select 'eng', [{'script': 'Latn', 'is_canonical': true}, {'script': 'Zxxx', 'is_canonical': true}]
      - input: ref('stg_cldr__facts')
        format: csv
        rows: |
          relation,code,value
          likely_script,uz,Latn
          likely_script,en,Shaw
      - input: ref('int_codes')
        format: csv
        rows: |
          code,scheme,glottocode
          uz,iso639_1,uzb
          en,iso639_1,eng
      - input: ref('languages')
        format: csv
        rows: |
          glottocode
          uzb
          eng
    expect:
      format: csv
      rows: |
        glottocode,script,is_canonical
        uzb,Cyrl,true
        uzb,Latn,true
        eng,Latn,true

  - name: a_standard_member_takes_the_speakers
    description: Only where it has no count of its own. The higher resource level wins.
    model: languages
    given:
      - input: ref('int_languoids')
        format: csv
        rows: |
          glottocode,name,family,is_listed
          esto,Estonian,esto,true
          mand,Mandarin,mand,true
          hidden,Hidden,mand,false
      - input: ref('stg_qq__languoids')
        format: sql
        rows: |
          from (values (null, 'est', 100), (null, 'zho', 9), ('mand', 'cmn', 7)) as t (glottocode, iso639_3, speakers)
      - input: ref('int_iso_languoids')
        format: csv
        rows: |
          iso639_3,glottocode,precedence
          ekk,esto,1
          aaa,esto,2
      - input: ref('int_iso_targets')
        format: csv
        rows: |
          iso639_3,glottocode,is_macrolanguage
          est,esto,true
          zho,mand,true
      - input: ref('stg_uriel__resource_levels')
        format: csv
        rows: |
          glottocode,resource_level
          esto,low
          esto,medium
    expect:
      format: csv
      rows: |
        glottocode,iso639_3,speakers,resource_level,family_name
        esto,ekk,100,medium,Estonian
        mand,,7,,Mandarin

  - name: disagreement_is_counted
    description: Against the union of the bundled sources, where they have a value.
    model: sources
    given:
      - input: ref('observations')
        format: csv
        rows: |
          glottocode,feature,source,value,is_added
          x,A,WALS,0,false
          x,A,SSWL,1,false
          x,A,mine,0,true
          x,B,WALS,1,false
          x,B,mine,1,true
          x,C,mine,1,true
          x,C,DERIVED,1,false
      - input: source('seeds', 'sources')
        format: sql
        rows: |
          select unnest(['WALS', 'ETHNO']) as source, '' as citation, '' as version, '' as licence
      - input: ref('stg_settings')
        format: sql
        rows: |
          select ['WALS'] as sources
    expect:
      format: csv
      rows: |
        source,is_added,overlapping_cells,disagreeing_cells
        WALS,false,,
        mine,true,2,1

  - name: values_say_where_they_came_from
    description: The paper's script matrix stays out.
    model: feature_values
    given:
      - input: ref('int_features')
        format: csv
        rows: |
          feature_id,matrix,feature
          1,typological,A
          2,script_published,SC
      - input: ref('int_inherited_values')
        format: csv
        rows: |
          glottocode,feature_id,donor
          root,1,
          leaf,1,root
          root,2,
    expect:
      format: csv
      rows: |
        glottocode,feature,origin,donor
        root,A,observed,
        leaf,A,inherited,root
