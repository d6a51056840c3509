{{ config(meta={'parameters': 'what, given, valid', 'returns': 'expression'}) }}

select
    if(
        list_contains(valid, given),
        given,
        error(concat('Unknown ', what, ' ''', given, '''. Valid ones: ', array_to_string(valid, ', '), '.'))
    ) as checked
