-- the names under which the run's texts mention a concept
-- parameters: concept limit=100 below=yes
WITH RECURSIVE
@below
SELECT names.name, names.mentions, names.documents, kind, concepts.name AS concept, identifier
FROM concept_names AS names JOIN concepts USING (identifier)
WHERE identifier IN (SELECT identifier FROM members) AND names.mentions > 0
ORDER BY names.mentions DESC, names.name, identifier
LIMIT $limit
