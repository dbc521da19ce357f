-- The tables as they would be if only sections of the kind $section had been tagged. {schema} holds the real ones.
mentions AS NOT MATERIALIZED (
    SELECT * FROM {schema}.mentions WHERE $section IN (split_part(section, '.', 1), split_part(section, '.', 3))
),
names AS (
    SELECT name, label, max(score) AS score, count(*) AS mentions, count(DISTINCT pmid) AS documents,
           min(year) AS first_year, max(year) AS last_year
    FROM mentions JOIN citations USING (pmid) GROUP BY name, label
)
