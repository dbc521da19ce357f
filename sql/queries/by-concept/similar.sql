-- names spelled much like a concept's own name
-- parameters: concept limit=20 label=*
SELECT names.name, floor(likeness(names.name, concepts.name) * 1000 + 0.5) / 1000 AS similarity, names.mentions, names.label
FROM (SELECT name FROM concepts WHERE identifier = $concept) AS concepts,
     (SELECT * FROM names WHERE
        @of-label
     ) AS names
WHERE may_resemble(names.name, concepts.name) AND likeness(names.name, concepts.name) >= 0.3
ORDER BY similarity DESC, names.mentions DESC, names.name, names.label
LIMIT $limit
