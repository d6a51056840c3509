select
    errors.protocol,
    steps.kinship,
    rules.min_shared,
    cast(sum(errors.pairs) as bigint) as pairs,
    sum(errors.error) / sum(errors.pairs) as bias,
    sqrt(sum(errors.squared_error) / sum(errors.pairs)) as rmse
from {{ ref('int_pair_errors') }} as errors
cross join unnest([printf('%.1f', errors.kinship), 'all']) as steps (kinship)
cross join unnest(if(errors.shares_many, [1, 100], [1])) as rules (min_shared)
group by errors.protocol, steps.kinship, rules.min_shared
order by errors.protocol, rules.min_shared, steps.kinship
