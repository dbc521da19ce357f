-- a concept's citations, highest PMID first, each with the first sentence that has it
-- parameters: concept limit=20 below=yes label=*
WITH RECURSIVE
@own-mentions
,
newest AS MATERIALIZED (SELECT DISTINCT pmid FROM own ORDER BY pmid DESC LIMIT $limit),
firsts AS (
    SELECT DISTINCT ON (pmid) pmid, name, label, identifier, section, start_offset, end_offset
    FROM own JOIN newest USING (pmid)
    ORDER BY pmid, starts_with(section, 'body.'), section = 'abstract', section, start_offset, end_offset, identifier
),
texts AS (SELECT * FROM citations WHERE pmid IN (SELECT pmid FROM newest))
SELECT pmid, year, journal, name, label, identifier, section,
    @passage
FROM firsts JOIN texts USING (pmid)
ORDER BY pmid DESC
