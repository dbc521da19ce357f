-- The catalog's concepts with a name like a key, or with an identifier. What was typed exactly comes first.
WITH ranked AS (
    SELECT identifier, name, mentions, is_rare,
        @closeness
        AS rank
    FROM concept_entries WHERE $label IN ('', label)
    UNION ALL
    SELECT identifier, $typed, mentions, false, 0 FROM concepts
    WHERE (identifier = $identifier OR list_contains(xrefs, $identifier)) AND $label IN ('', label)
),
best AS MATERIALIZED (
    SELECT DISTINCT ON (identifier) identifier, rank, name AS matched, name = $typed AS is_exact,
           CASE WHEN rank = 0 THEN mentions ELSE 0 END AS uses
    FROM ranked WHERE rank = 0 OR (rank > 0 AND NOT is_rare)
    ORDER BY identifier, rank, is_exact DESC, mentions DESC, name
),
page AS (
    SELECT *, row_number() OVER (ORDER BY rank, is_exact DESC, uses DESC, documents DESC, identifier) AS place
    FROM best JOIN concepts USING (identifier) ORDER BY place LIMIT $limit OFFSET $offset
)
SELECT total, rank, identifier, name, label, matched, documents, first_year, last_year
FROM (SELECT count(*) AS total FROM best) LEFT JOIN page ON true
ORDER BY place
