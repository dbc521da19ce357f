-- the concepts below a class that the run mentions, the commonest first
-- parameters: concept limit=100 label=*
WITH RECURSIVE
@below
SELECT identifier, name, label, mentions, documents, first_year, last_year FROM concepts
WHERE identifier IN (SELECT identifier FROM members) AND identifier <> $concept AND mentions > 0 AND
    @of-label
ORDER BY documents DESC, mentions DESC, identifier
LIMIT $limit
