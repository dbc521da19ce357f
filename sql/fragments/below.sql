-- The concept $concept and, if $below, all that lies below it. It needs WITH RECURSIVE.
members (identifier) AS (
    SELECT identifier FROM concepts WHERE identifier = $concept
    UNION
    SELECT steps.identifier FROM concept_parents AS steps JOIN members ON steps.parent = members.identifier
    WHERE $below
)
