with paper as (
    select language_a, language_b, method, script, typology from {{ source('seeds', 'paper_pairs') }}
),

languages as (
    select glottocode, name from {{ ref('languages') }}
),

methods as (
    select unnest(methods) as method from {{ ref('stg_settings') }}
),

pairs as (
    select distinct paper.language_a, paper.language_b, methods.method from paper cross join methods
)

select
    pairs.language_a,
    pairs.language_b,
    first_language.name || ' - ' || second_language.name as pair,
    pairs.method,
    {% for kind in ('script_published', 'script', 'featural') %}
        {{ ref('distance') }}(pairs.language_a, pairs.language_b, '{{ kind }}', pairs.method) as {{ kind }},
    {% endfor %}
    cast(paper.script as double) as paper_script,
    cast(paper.typology as double) as paper_featural
from pairs
inner join languages as first_language on pairs.language_a = first_language.glottocode
inner join languages as second_language on pairs.language_b = second_language.glottocode
left join paper
    on pairs.language_a = paper.language_a and pairs.language_b = paper.language_b and pairs.method = paper.method
order by pairs.method, pair
