-- the concepts with the most citations, each without what lies below it
-- parameters: limit=20 label=*
SELECT identifier, name, label, mentions, documents, first_year, last_year FROM concepts
WHERE mentions > 0 AND
    @of-label
ORDER BY documents DESC, mentions DESC, identifier
LIMIT $limit
