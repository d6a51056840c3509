{#
    Algorithm 1 of the paper. Each known value flows down the tree, and stops at a languoid that has its own.
    known: glottocode, feature_id, value, mean. parents: glottocode, parent.
    The result has the known rows too, with a NULL donor.
#}
{% macro inherited_values(known, parents) -%}
with recursive handed_down as (
    select glottocode, feature_id, value, mean, cast(null as varchar) as donor
    from {{ known }}

    union all

    select
        children.glottocode,
        handed_down.feature_id,
        handed_down.value,
        handed_down.mean,
        coalesce(handed_down.donor, handed_down.glottocode) as donor
    from handed_down
    inner join {{ parents }} as children on handed_down.glottocode = children.parent
    anti join {{ known }} as own
        on children.glottocode = own.glottocode and handed_down.feature_id = own.feature_id
)

select glottocode, feature_id, value, mean, donor from handed_down
{%- endmacro %}
