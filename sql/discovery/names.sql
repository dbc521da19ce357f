-- DuckDB: each name of `unsure`, with the evidence for it. One that is mostly linked elsewhere is left out.
WITH resolved AS (
    SELECT unsure.*, CASE WHEN is_chemical THEN definition ELSE name END AS subject,
           definition IS NOT NULL AND NOT is_chemical AS is_other, lower(before || ' | ' || after) AS around
    FROM unsure LEFT JOIN defined USING (pmid, name)
),
counted AS (
    SELECT subject AS name, list(DISTINCT name) AS written, list(DISTINCT pmid) AS pmids, count(*) AS mentions,
           max(score) AS score, min(year) AS first_year, max(year) AS last_year, list(DISTINCT source) AS sources,
           bool_or(section = 'title') AS is_in_title, bool_and(is_other) AS is_other,
           bool_or(regexp_matches(around, $introduced)) AS is_introduced,
           bool_or(regexp_matches(around, $described)) AS is_described,
           bool_or(regexp_matches(around, $numbered)) AS is_numbered,
           bool_or(regexp_matches(around, $scaffold)) AS is_scaffold,
           avg(CAST(regexp_matches(around, $unlike) AS integer)) AS unlike
    FROM resolved GROUP BY subject
)
SELECT counted.*, smiles, inchikey, formula
FROM counted LEFT JOIN structures USING (name)
LEFT JOIN (SELECT name, count(*) AS linked FROM sure GROUP BY name) USING (name)
WHERE coalesce(linked, 0) < mentions
ORDER BY mentions DESC, name
