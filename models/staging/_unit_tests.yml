unit_tests:
  - name: tables_are_unpivoted
    description: -1 becomes NULL, and a row with no Glottocode falls out.
    model: stg_uriel__table_cells
    given:
      - input: source('uriel', 'saphon')
        format: sql
        rows: |
          select unnest(['x', null]) as glottocode, 'nan' as iso_code, '1.0' as "P_A"
      - input: source('uriel', 'bdproto')
        format: sql
        rows: |
          select 'x' as language_id, '0.0' as "INV_A"
      - input: source('uriel', 'grambank')
        format: sql
        rows: |
          select 'x' as language_id, '-1' as "S_A"
      - input: source('uriel', 'apics')
        format: sql
        rows: |
          select 'x' as language_id, '1' as "M_A,B"
      - input: source('uriel', 'ewave')
        format: sql
        rows: |
          select 'x' as language_id, '0' as "S_B"
    expect:
      format: csv
      rows: |
        glottocode,feature,source,value
        x,P_A,UPDATED_SAPHON,1
        x,INV_A,BDPROTO,0
        x,S_A,GRAMBANK,
        x,"M_A,B",APICS,1
        x,S_B,EWAVE,0

  - name: longitudes_wrap_at_180
    description: The source runs on to 360 degrees.
    model: stg_uriel__languoids
    given:
      - input: source('uriel', 'languoids')
        format: sql
        rows: |
          from (values ('x', '', '0', '299.5'), ('y', '', '0', '180')) as t (language_id, language_name, latitude, longitude)
    expect:
      format: csv
      rows: |
        glottocode,longitude
        x,-60.5
        y,180

  - name: a_split_code_has_several_successors
    description: A code retired with no successor has no row.
    model: stg_iso__retirements
    given:
      - input: source('iso', 'retirements')
        format: sql
        rows: |
          from (values ('aaa', 'bbb', null), ('ccc', null, 'Split into D [ddd] and E [eee]'), ('fff', null, null))
            as t (id, change_to, ret_remedy)
    expect:
      format: csv
      rows: |
        iso639_3,successor
        aaa,bbb
        ccc,ddd
        ccc,eee
