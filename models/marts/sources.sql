{{ config(post_hook='{{ report_disagreements() }}') }}

with source_values as (
    select glottocode, feature, source, value, is_added from {{ ref('observations') }}
),

bundled_values as (
    select glottocode, feature, max(value) as value from source_values
    -- DERIVED repeats added values too, so it is no second opinion.
    where not is_added and source != 'DERIVED'
    group by glottocode, feature
),

added as (
    select
        source_values.source,
        count(bundled_values.value) as overlapping_cells,
        count(*) filter (where source_values.value != bundled_values.value) as disagreeing_cells
    from source_values
    left join bundled_values
        on source_values.glottocode = bundled_values.glottocode and source_values.feature = bundled_values.feature
    where source_values.is_added
    group by source_values.source
),

bundled as (
    select seed.source, seed.citation, seed.version, seed.licence
    from {{ source('seeds', 'sources') }} as seed
    cross join {{ ref('stg_settings') }} as settings
    where list_contains(settings.sources, seed.source)
)

select
    source,
    bundled.citation,
    bundled.version,
    bundled.licence,
    added.source is not null as is_added,
    added.overlapping_cells,
    added.disagreeing_cells
from bundled
full join added using (source)
order by source
