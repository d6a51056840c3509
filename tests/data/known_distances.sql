-- Cases that hold under any vars, through the macros as users call them.
with cases as (
    -- Indonesian and Basque share no ancestor, and nor do two isolates.
    select 'unrelated' as name, {{ ref('distance') }}('ind', 'eus', 'genetic') as actual, 1 as expected
    union all
    select 'isolates' as name, {{ ref('distance') }}('eus', 'bsk', 'genetic') as actual, 1 as expected
    union all
    select 'itself' as name, {{ ref('distance') }}('en', 'English', 'featural') as actual, 0 as expected
    union all
    select 'one script' as name, {{ ref('distance') }}('srp_Latn', 'eng_Latn', 'script') as actual, 0 as expected
    union all
    -- The paper's Table 1.
    select
        'table 1' as name,
        round({{ ref('distance') }}('kor', 'jpn', 'script_published', 'observed'), 4) as actual,
        0.238 as expected
)

select name, actual, expected from cases
where actual is distinct from expected
