-- The concept $concept and, if $below, all that lies below it. It needs WITH RECURSIVE.
-- An action is not inherited: salicylates are NSAIDs, but not all that is filed under them is one.
reached (identifier, is_open) AS (
    SELECT identifier, CAST($below AS boolean) FROM concepts WHERE identifier = $concept
    UNION
    SELECT steps.identifier, steps.kind NOT IN ('action', 'role')
    FROM concept_parents AS steps JOIN reached ON steps.parent = reached.identifier WHERE is_open
),
members AS (SELECT DISTINCT identifier FROM reached)
