-- a concept's citations in each year of the run, also per 1,000 citations
-- parameters: concept below=yes label=*
WITH RECURSIVE
@own-mentions
,
found AS (SELECT year, count(*) AS documents FROM citations WHERE pmid IN (SELECT pmid FROM own) GROUP BY year)
SELECT year, coalesce(documents, 0) AS documents, years.citations,
       CAST(1000 * coalesce(documents, 0) AS double precision) / years.citations AS per_1000
FROM medline_mm_years AS years LEFT JOIN found USING (year)
WHERE EXISTS (SELECT 1 FROM members)
ORDER BY year
