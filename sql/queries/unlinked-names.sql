-- the commonest names that none of the linked databases has yet
-- parameters: limit=20 label=*
WITH linked AS (SELECT CASE WHEN $match_case THEN name ELSE folded(name) END AS name_key FROM (
    SELECT name FROM links
    UNION ALL SELECT name FROM concept_names WHERE mentions > 0 -- if concept_names
) AS known),
every_name AS (
    @name-totals
),
totals AS (
    SELECT * FROM every_name
    WHERE NOT EXISTS (SELECT 1 FROM linked WHERE linked.name_key = every_name.name_key)
),
@commonest
