-- A misspelt category in the seed would silently read as 0 for every feature of its property.
with categories as (
    select script, property, unnest(categories) as category from {{ ref('stg_seeds__script_properties') }}
)

select script, property, category from categories
anti join {{ ref('stg_seeds__script_encoding') }} using (property, category)
where category not in ('no', 'none')
