models:
  - name: languages
    description: 'One row per languoid: the families, languages and dialects of Glottolog.'
    data_tests:
      - is_key: {arguments: {columns: [glottocode]}}
      - in_range: {arguments: {ranges: {latitude: [-90, 90], longitude: [-180, 180]}}}
    columns:
      - name: glottocode
        description: Glottolog's code for the languoid.
      - name: name
        description: Glottolog's name.
        data_tests:
          - not_null
      - name: iso639_3
        description: The ISO 639-3 code, if it has one.
      - name: level
        description: family, language or dialect.
        data_tests:
          - accepted_values: {arguments: {values: [family, language, dialect]}}
      - name: parent
        description: The Glottocode of the languoid above it; NULL for a root.
        data_tests:
          - relationships: {arguments: {to: ref('int_languoids'), field: glottocode}}
      - name: family
        description: The Glottocode of its top-level family or pseudo-family; its own for a root, such as an isolate.
      - name: family_name
        description: The name of that family.
      - name: latitude
        description: Degrees north.
      - name: longitude
        description: Degrees east, from -180 to 180.
      - name: speakers
        description: An estimate of the speakers. A macrolanguage's standard member with no count of its own has the macrolanguage's.
      - name: resource_level
        description: high, medium or low, after Joshi et al. (2020).
        data_tests:
          - accepted_values: {arguments: {values: [high, medium, low]}}
      - name: is_core
        description: Whether URIEL+ had it before Glottolog was added.

  - name: language_codes
    description: One row per code or name, scheme and languoid. `resolve` chooses where one spelling has several rows.
    data_tests:
      - is_key: {arguments: {columns: [code, scheme, glottocode]}}
    columns:
      - name: code
        description: A code or name.
      - name: scheme
        description: glottocode, iso639_1, iso639_2b, iso639_2t, iso639_3, iso639_5, retired, bcp47, dataset, wikipedia, name or endonym.
      - name: glottocode
        description: The languoid that it stands for.
        data_tests:
          - relationships: {arguments: {to: ref('languages'), field: glottocode}}
      - name: is_macrolanguage
        description: Whether it names a macrolanguage, and the languoid is its standard or dominant member.

  - name: ancestry
    description: One row per languoid and ancestor, itself included.
    data_tests:
      - is_key: {arguments: {columns: [glottocode, ancestor]}}
    columns:
      - name: glottocode
        description: Glottolog's code for the languoid.
        data_tests:
          - relationships: {arguments: {to: ref('languages'), field: glottocode}}
      - name: ancestor
        description: The ancestor's Glottocode.
      - name: generations
        description: 'Steps up the tree: 0 for itself, 1 for its parent.'
      - name: is_genealogical
        description: False for the groups of a pseudo-family, such as Sign Language or Bookkeeping, which are no sign of descent.

  - name: features
    description: One row per feature.
    data_tests:
      - is_key: {arguments: {columns: [feature]}}
    columns:
      - name: feature
        description: URIEL+'s name for the feature.
      - name: category
        description: syntactic, phonological, inventory, morphological or script.
        data_tests:
          - not_null
          - accepted_values: {arguments: {values: [syntactic, phonological, inventory, morphological, script]}}
      - name: is_redundant
        description: Whether URIEL+ folds it into others. It stays out of distances unless asked for by name.
      - name: is_dialectal
        description: Whether only eWAVE, on varieties of English, has it. It is never estimated.

  - name: sources
    description: One row per source of observations.
    data_tests:
      - is_key: {arguments: {columns: [source]}}
    columns:
      - name: source
        description: The source's name.
      - name: citation
        description: Who to credit; NULL for an added source.
      - name: version
        description: The release or revision used.
      - name: licence
        description: The licence of the data as used here.
      - name: is_added
        description: Whether a user added it.
      - name: overlapping_cells
        description: For an added source, how many of its cells a bundled source has too.
      - name: disagreeing_cells
        description: How many of those differ from the union of the bundled sources.

  - name: observations
    description: One row per language, feature and source that gives it a value.
    data_tests:
      - is_key: {arguments: {columns: [glottocode, feature, source]}}
      - in_range: {arguments: {ranges: {value: [0, 1]}}}
    columns:
      - name: glottocode
        description: Glottolog's code for the languoid.
        data_tests:
          - relationships: {arguments: {to: ref('languages'), field: glottocode}}
      - name: feature
        description: The feature's name, as in `features`.
        data_tests:
          - relationships: {arguments: {to: ref('features'), field: feature}}
      - name: source
        description: The source, as in `sources`.
        data_tests:
          - relationships: {arguments: {to: ref('sources'), field: source}}
      - name: value
        description: 1 if the language has the feature, 0 if not.
        data_tests:
          - not_null
      - name: is_added
        description: Whether a user added it.

  - name: scripts
    description: One row per ISO 15924 script. An unknown property is NULL, and several values are joined by |.
    data_tests:
      - is_key: {arguments: {columns: [script]}}
    columns:
      - name: script
        description: The ISO 15924 code.
      - name: name
        description: The script's name.
      - name: type
        description: alphabet, abjad, abugida, featural, logo_syllabary or syllabary.
      - name: region
        description: The regional group that it belongs to.
      - name: status
        description: current, historical or fictional.
      - name: direction
        description: The directions in which it is written.
      - name: baseline
        description: bottom, centered, hanging or vertical.
      - name: letter_case
        description: 'Whether it has upper and lower case: yes or no.'
      - name: white_space
        description: between_words, between_phrases, discretionary or none.
      - name: diacritics
        description: Whether it has diacritics.
      - name: contextual_forms
        description: Whether characters change shape with their neighbours.
      - name: complex_positioning
        description: Whether marks need complex positioning.
      - name: reordering
        description: Whether characters are drawn out of their spoken order.
      - name: split_graphs
        description: Whether a character can be drawn in separate parts.
      - name: ligatures
        description: required, optional or none.
      - name: provenance
        description: published, if recovered from the paper's vectors of languages with that one script; otherwise model-labelled.
        data_tests:
          - accepted_values: {arguments: {values: [published, model-labelled]}}

  - name: script_features
    description: 'One row per script and feature with a known value: the one-hot encoding of `scripts`.'
    data_tests:
      - is_key: {arguments: {columns: [script, feature]}}
    columns:
      - name: script
        description: The ISO 15924 code.
        data_tests:
          - relationships: {arguments: {to: ref('scripts'), field: script}}
      - name: feature
        description: The feature's name, as in `features`.
        data_tests:
          - relationships: {arguments: {to: ref('features'), field: feature}}
      - name: value
        description: 1 if the script has the feature, 0 if not.

  - name: language_scripts
    description: One row per language and script that it is written in.
    data_tests:
      - is_key: {arguments: {columns: [glottocode, script]}}
    columns:
      - name: glottocode
        description: Glottolog's code for the languoid.
        data_tests:
          - relationships: {arguments: {to: ref('languages'), field: glottocode}}
      - name: script
        description: The ISO 15924 code.
        data_tests:
          - relationships: {arguments: {to: ref('scripts'), field: script}}
      - name: is_canonical
        description: Whether it is one of the language's main scripts.

  - name: feature_values
    description: One row per language and feature with a known value, observed or inherited.
    data_tests:
      - is_key: {arguments: {columns: [glottocode, feature]}}
      - in_range: {arguments: {ranges: {value: [0, 1], mean: [0, 1]}}}
    columns:
      - name: glottocode
        description: Glottolog's code for the languoid.
        data_tests:
          - relationships: {arguments: {to: ref('languages'), field: glottocode}}
      - name: feature
        description: The feature's name, as in `features`.
      - name: value
        description: 'The union of the sources: 1 if any says 1.'
      - name: mean
        description: The average of the sources.
      - name: origin
        description: observed, or inherited by the paper's Algorithm 1.
      - name: donor
        description: For an inherited value, the nearest ancestor where it is observed; otherwise NULL.

  - name: vectors
    description: One row per language, kind and method with any value. `vector_features` names the positions, and `ancestry` stands in for genetic vectors.
    data_tests:
      - is_key: {arguments: {columns: [glottocode, kind, method]}}
    columns:
      - name: glottocode
        description: Glottolog's code for the languoid.
        data_tests:
          - relationships: {arguments: {to: ref('languages'), field: glottocode}}
      - name: kind
        description: The kind of distance that the vector is for.
      - name: method
        description: How unknown values were filled. Geographic vectors stand under observed.
      - name: vector
        description: Values from 0 to 1; NULL where unknown.

  - name: vector_features
    description: One row per kind, method and position in its vectors.
    data_tests:
      - is_key: {arguments: {columns: [kind, method, position]}}
    columns:
      - name: kind
        description: The kind, as in `vectors`.
      - name: method
        description: The method, as in `vectors`.
      - name: position
        description: The place in the vector, from 1.
      - name: feature
        description: The feature there; for the geographic kind, the anchor point.

  - name: estimates
    description: 'One row per language, feature and method that gives it a value. A view: filter it by language or method.'
    columns:
      - name: glottocode
        description: Glottolog's code for the languoid.
      - name: feature
        description: The feature's name, as in `features`.
      - name: method
        description: How unknown values were filled.
      - name: probability
        description: The probability that the language has the feature. Under union aggregation the SoftImpute methods give 0 or 1.
      - name: is_observed
        description: Whether a source gives this value.

  - name: distances
    description: One row per ordered pair of widely used languages, under the default method.
    data_tests:
      - is_key: {arguments: {columns: [language_a, language_b]}}
      - in_range: {arguments: {ranges: {genetic: [0, 1], geographic: [0, 1], featural: [0, 1], syntactic: [0, 1], phonological: [0, 1], inventory: [0, 1], morphological: [0, 1], script: [0, 1], script_published: [0, 1], km: [0, 20016]}}}
    columns:
      - name: language_a
        description: The first language's Glottocode.
        data_tests:
          - relationships: {arguments: {to: ref('languages'), field: glottocode}}
      - name: language_b
        description: The second language's Glottocode.
      - name: genetic
        description: The genetic distance, from 0 to 1; NULL if unknown.
      - name: geographic
        description: The geographic distance, from 0 to 1; NULL if unknown.
      - name: featural
        description: The featural distance, from 0 to 1; NULL if unknown.
      - name: syntactic
        description: The syntactic distance, from 0 to 1; NULL if unknown.
      - name: phonological
        description: The phonological distance, from 0 to 1; NULL if unknown.
      - name: inventory
        description: The inventory distance, from 0 to 1; NULL if unknown.
      - name: morphological
        description: The morphological distance, from 0 to 1; NULL if unknown.
      - name: script
        description: The script distance, from 0 to 1; NULL if unknown.
      - name: script_published
        description: The script_published distance, from 0 to 1; NULL if unknown.
      - name: km
        description: The great-circle distance in kilometres.
      - name: shared_features
        description: How many typological features are observed in both.

  - name: build_info
    description: One row per version, setting or input file that this knowledge base was built from.
    columns:
      - name: section
        description: version, setting or input.
      - name: name
        description: The package, var or file.
      - name: value
        description: The version, the var's value as JSON, or the file's SHA-256.
