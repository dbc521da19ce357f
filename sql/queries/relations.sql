-- what is said of a concept, or of any, with the best supported first
-- parameters: concept=* type=* other=* limit=20 below=yes label=*
WITH
@ranked
,
best AS MATERIALIZED (
    SELECT DISTINCT ON (subject, object, type) ranked.*, pmid, section, start_offset, end_offset
    FROM ranked JOIN claims USING (subject, object, type)
    ORDER BY subject, object, type, is_retracted, score DESC, pmid DESC
)
SELECT subject_name, verb, object_name, documents, support, opposite, retracted, first_year, last_year,
       subject, object, type, pmid,
    @passage
FROM best JOIN (SELECT * FROM citations WHERE pmid IN (SELECT pmid FROM best)) AS texts USING (pmid)
ORDER BY support DESC, documents DESC, subject, object, type
