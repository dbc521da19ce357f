-- The catalog's names like a key. What was typed exactly comes first.
WITH ranked AS MATERIALIZED (
    SELECT * FROM (
        SELECT place, name, label, mentions, first_year, last_year,
            @closeness
            AS rank
        FROM entries
        UNION ALL SELECT 0, *, 0 FROM other_cases WHERE name = $typed
    ) WHERE rank IS NOT NULL AND $label IN ('', label)
),
ordered AS (SELECT *, CASE WHEN rank > 0 THEN 2 WHEN name = $typed THEN 0 WHEN folded(name) = folded($typed) THEN 1 ELSE 2 END AS exactness FROM ranked),
page AS (SELECT * FROM ordered ORDER BY rank, exactness, place LIMIT $limit OFFSET $offset)
SELECT total, rank, name, label, mentions, first_year, last_year
FROM (SELECT count(*) AS total FROM ranked) LEFT JOIN page ON true
ORDER BY rank, exactness, place
