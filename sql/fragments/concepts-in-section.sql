-- As in-section.sql, for the tables of concepts.
mention_concepts AS NOT MATERIALIZED (
    SELECT * FROM {schema}.mention_concepts
    WHERE $section IN (split_part(section, '.', 1), split_part(section, '.', 3))
),
relations AS NOT MATERIALIZED (
    SELECT * FROM {schema}.relations
    WHERE $section IN (split_part(section, '.', 1), split_part(section, '.', 3))
),
concepts AS (
    SELECT identifier, name, label, xrefs, coalesce(own.mentions, 0) AS mentions,
           coalesce(own.documents, 0) AS documents, own.first_year, own.last_year
    FROM {schema}.concepts LEFT JOIN (
        SELECT identifier, count(*) AS mentions, count(DISTINCT pmid) AS documents,
               min(year) AS first_year, max(year) AS last_year
        FROM mention_concepts JOIN citations USING (pmid) GROUP BY identifier
    ) AS own USING (identifier)
)
