-- a name's citations, highest PMID first, each with the first sentence that has it
-- parameters: name limit=20 label=*
WITH spellings AS MATERIALIZED (
    @spellings
),
newest AS MATERIALIZED (
    SELECT DISTINCT pmid FROM mentions
    WHERE name IN (SELECT name FROM spellings) AND
        @of-label
    ORDER BY pmid DESC LIMIT $limit
),
firsts AS (
    SELECT DISTINCT ON (pmid) pmid, name, section, start_offset, end_offset,
           string_agg(label, ', ' ORDER BY label) AS label
    FROM mentions JOIN newest USING (pmid)
    WHERE name IN (SELECT name FROM spellings) AND
        @of-label
    GROUP BY pmid, name, section, start_offset, end_offset
    ORDER BY pmid, starts_with(section, 'body.'), section = 'abstract', section, start_offset, end_offset
),
texts AS (SELECT * FROM citations WHERE pmid IN (SELECT pmid FROM newest))
SELECT pmid, year, journal, name, label, section,
    @passage
FROM firsts JOIN texts USING (pmid)
ORDER BY pmid DESC
