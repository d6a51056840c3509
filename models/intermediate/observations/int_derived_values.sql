with recursive rules as (
    select relationship, source, target, operands, unnest(operands) as operand from {{ ref('int_rules') }}
),

source_values as (
    select glottocode, feature, source, value, is_added from {{ ref('int_source_values') }}
    where not is_overridden
),

-- Three-valued OR within one source: 1 if any operand is, 0 only if all are known to be.
-- An added source has no rules of its own, and follows the general ones.
collapsed as (
    select source_values.glottocode, rules.target as feature, max(source_values.value) as value
    from source_values
    inner join rules on source_values.feature = rules.operand
    where
        rules.relationship = 'exact_collapse'
        and if(source_values.is_added, rules.source is null, rules.source = source_values.source)
    group by source_values.glottocode, source_values.source, rules.target, rules.operands
    having max(source_values.value) = 1 or count(*) = len(rules.operands)

    union all

    -- URIEL+ also repeats, under DERIVED, what any source says of the target of a general rule.
    select glottocode, feature, value from source_values
    where feature in (
        select rules.target from rules
        where rules.relationship = 'exact_collapse' and rules.source is null
    )
),

implications as (
    select operand, target from rules
    where relationship = 'positive_implication'
),

stated as (
    select glottocode, feature, value from source_values
    union all
    select glottocode, feature, value from collapsed
),

implied as (
    select stated.glottocode, implications.target as feature
    from stated
    inner join implications on stated.feature = implications.operand
    where stated.value = 1

    union

    select implied.glottocode, implications.target as feature
    from implied
    inner join implications on implied.feature = implications.operand
),

derived as (
    select glottocode, feature, value from collapsed
    union all
    select glottocode, feature, 1 as value from implied
)

select
    derived.glottocode,
    derived.feature,
    cast(max(derived.value) as tinyint) as value
from derived
cross join {{ ref('stg_settings') }} as settings
where list_contains(settings.sources, 'DERIVED')
group by derived.glottocode, derived.feature
