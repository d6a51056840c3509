models:
  - name: int_iso_languoids
    description: One row per ISO 639-3 code that has a languoid of its own.
  - name: int_iso_targets
    description: One row per ISO 639-3 code and the languoid that it resolves to; several if it was split.
  - name: int_codes
    description: One row per code, scheme and languoid.
  - name: int_names
    description: One row per name, scheme and languoid, with its precedence among names.
  - name: int_code_lookup
    description: One row per normalised spelling, with its languoid or, if it is ambiguous, its candidates.
  - name: int_subtags
    description: One row, listing the subtags that may follow a code and the script that each chooses.

unit_tests:
  - name: uriel_wins_a_disputed_code
    description: A Glottocode outside the catalogue gives no row.
    model: int_iso_languoids
    given:
      - input: ref('int_languoids')
        format: csv
        rows: |
          glottocode
          old
          new
          other
      - input: ref('stg_uriel__glottocodes')
        format: csv
        rows: |
          iso639_3,glottocode
          aaa,old
      - input: ref('stg_qq__languoids')
        format: sql
        rows: |
          from (values ('aaa', 'new'), ('bbb', 'other'), ('ccc', 'absent')) as t (iso639_3, glottocode)
    expect:
      format: csv
      rows: |
        iso639_3,glottocode
        aaa,old
        bbb,other

  - name: macrolanguages_and_retired_codes
    description: CLDR beats speakers, a macrolanguage that is one language stays, and retired codes move on.
    model: int_iso_targets
    given:
      - input: ref('int_languoids')
        format: csv
        rows: |
          glottocode,level,parent,is_bookkeeping
          mand,language,sini,false
          cant,language,sini,false
          norw,language,germ,false
          bokm,dialect,norw,false
          book,language,,true
      - input: ref('int_iso_languoids')
        format: csv
        rows: |
          iso639_3,glottocode
          cmn,mand
          yue,cant
          nor,norw
          nob,bokm
          old,book
      - input: ref('stg_qq__languoids')
        format: sql
        rows: |
          from (values ('cmn', 1), ('yue', 2)) as t (iso639_3, speakers)
      - input: ref('stg_cldr__facts')
        format: csv
        rows: |
          relation,code,value
          dominant_member,zh,cmn
      - input: ref('stg_seeds__code_exceptions')
        rows: []
      - input: ref('stg_iso__macrolanguages')
        format: csv
        rows: |
          macrolanguage,iso639_3,is_active
          zho,cmn,true
          zho,yue,true
          nor,nob,true
      - input: ref('stg_iso__retirements')
        format: csv
        rows: |
          iso639_3,successor
          old,cmn
          spl,cmn
          spl,yue
          far,cmn
          far,nor
    expect:
      format: csv
      rows: |
        iso639_3,glottocode,is_macrolanguage
        zho,mand,true
        cmn,mand,false
        yue,cant,false
        nor,norw,false
        nob,bokm,false
        old,mand,false
        spl,sini,false
        far,mand,false
        far,norw,false

  - name: each_scheme_reaches_the_languoid
    description: An exception replaces a Wikipedia code, and CLDR cannot redirect a code in use.
    model: int_codes
    given:
      - input: ref('int_languoids')
        format: csv
        rows: |
          glottocode,name,level
          hebr,Hebrew,language
          semi,Semitic,family
      - input: ref('int_iso_targets')
        format: csv
        rows: |
          iso639_3,glottocode,is_macrolanguage
          heb,hebr,false
      - input: ref('stg_iso__codes')
        format: csv
        rows: |
          iso639_3,iso639_1
          heb,he
      - input: ref('stg_qq__languoids')
        format: sql
        rows: |
          select 'hebr' as glottocode, 'heb' as iso639_3, null::varchar as iso639_5, 'he' as wikipedia
      - input: ref('stg_cldr__facts')
        format: csv
        rows: |
          relation,code,value
          replacement,iw,he
          replacement,heb,he
          collection,sem,Semitic languages
      - input: ref('stg_seeds__code_exceptions')
        format: csv
        rows: |
          code,scheme,glottocode
          he,wikipedia,semi
      - input: ref('stg_iso__macrolanguages')
        rows: []
    expect:
      format: csv
      rows: |
        code,scheme,glottocode
        hebr,glottocode,hebr
        semi,glottocode,semi
        heb,iso639_3,hebr
        he,iso639_1,hebr
        iw,retired,hebr
        sem,iso639_5,semi
        he,wikipedia,semi

  - name: names_are_ranked
    description: CLDR's name comes before a language's, and that before a family's. A qualified name also counts bare.
    model: int_names
    given:
      - input: ref('int_languoids')
        format: csv
        rows: |
          glottocode,name,level,is_bookkeeping
          stan,Standard Arabic,language,false
          fami,Arabic,family,false
          tong,Tonga (Zambia),language,false
      - input: ref('int_codes')
        format: csv
        rows: |
          code,scheme,glottocode,is_macrolanguage
          ar,iso639_1,stan,true
      - input: ref('stg_qq__languoids')
        format: sql
        rows: |
          select '' as glottocode, '' as iso639_3, '' as name, '' as endonym, '' as article where false
      - input: ref('stg_iso__names')
        rows: []
      - input: ref('stg_cldr__facts')
        format: csv
        rows: |
          relation,code,value
          name,ar,Arabic
      - input: ref('stg_seeds__code_exceptions')
        rows: []
    expect:
      format: csv
      rows: |
        code,glottocode,precedence
        Arabic,stan,1
        Standard Arabic,stan,2
        Tonga (Zambia),tong,2
        Tonga,tong,2
        Arabic,fami,4

  - name: iso_wins_and_a_prefix_picks_another
    description: A code wins over a name, a shared name has no languoid, and accents are optional.
    model: int_code_lookup
    given:
      - input: ref('int_languoids')
        format: csv
        rows: |
          glottocode,is_listed
          tosk,true
          swis,true
      - input: ref('int_codes')
        format: csv
        rows: |
          code,scheme,glottocode
          als,iso639_3,tosk
          als,wikipedia,swis
      - input: ref('int_names')
        format: csv
        rows: |
          code,scheme,glottocode,precedence
          Als,name,swis,2
          Tongá,name,tosk,2
          Tongá,name,swis,2
    expect:
      format: csv
      rows: |
        key,glottocode
        als,tosk
        iso639-3:als,tosk
        wikipedia:als,swis
        name:als,swis
        tongá,
        tonga,
        name:tongá,

  - name: only_real_scripts_are_chosen
    description: A region and the code for unwritten are valid subtags that choose no script.
    model: int_subtags
    given:
      - input: ref('stg_cldr__facts')
        format: csv
        rows: |
          relation,code
          script,Latn
          script,Zxxx
          region,US
          name,en
      - input: source('seeds', 'subtag_exceptions')
        format: sql
        rows: |
          select 'rom' as subtag, 'Latn' as script
    expect:
      format: sql
      rows: |
        select ['latn', 'rom', 'us', 'zxxx'] as subtags, ['Latn', 'Latn', null, null] as scripts
