select
    json_extract_string(json, 'database') as database_name,
    json_extract_string(json, 'source_layer') as source,
    json_extract_string(json, 'relationship') as relationship,
    json_extract_string(json, 'disposition') as disposition,
    json_extract_string(json, '$.source_features[*].id') as inputs,
    json_extract_string(json, '$.bundled_columns[*]') as bundled_columns,
    json_extract_string(json, '$.targets[*].feature_id') as targets,
    json_extract_string(json, '$.targets[*].expression') as expressions
from {{ source('uriel', 'feature_mappings') }}
where database_name != 'SCRIPTSOURCE' and not list_contains(json_extract_string(json, '$.targets[*].matrix'), 'script')
