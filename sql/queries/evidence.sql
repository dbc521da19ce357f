-- the sentences that relate a concept to another, or to any, the surest first
-- parameters: concept other=* type=* limit=20 below=yes
WITH
@claims
,
best AS MATERIALIZED (
    SELECT * FROM claims WHERE $type IN ('*', type, verb) ORDER BY score DESC, pmid DESC, subject, object LIMIT $limit
)
SELECT subjects.name AS subject_name, verb, objects.name AS object_name, score, pmid, best.year, is_retracted,
       subject, object, type, section,
    @passage
FROM best JOIN (SELECT * FROM citations WHERE pmid IN (SELECT pmid FROM best)) AS texts USING (pmid)
JOIN concepts AS subjects ON subjects.identifier = subject JOIN concepts AS objects ON objects.identifier = object
ORDER BY score DESC, pmid DESC, subject, object
