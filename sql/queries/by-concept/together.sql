-- the concepts that share the most citations with a concept
-- parameters: concept limit=20 below=yes label=*
WITH RECURSIVE
@below
,
counted AS (
    SELECT identifier, count(DISTINCT pmid) AS documents FROM mention_concepts
    WHERE pmid IN (SELECT pmid FROM mention_concepts WHERE identifier IN (SELECT identifier FROM members))
    GROUP BY identifier
)
SELECT name, counted.documents, label, identifier FROM counted JOIN concepts USING (identifier)
WHERE NOT EXISTS (SELECT 1 FROM members WHERE members.identifier = counted.identifier) AND
    @of-label
ORDER BY counted.documents DESC, identifier
LIMIT $limit
