{{ config(meta={'parameters': 'given', 'returns': 'expression'}) }}

select
    if(
        list_contains({{ setting('all_methods') }}, given) and not list_contains({{ setting('methods') }}, given),
        error(concat('The method ''', given, ''' was not built. Build it with: urieldb build --method ', given)),
        {{ ref('checked') }}('method', coalesce(given, {{ setting('default_method') }}), {{ setting('methods') }})
    ) as checked_method
