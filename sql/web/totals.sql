-- The catalog's size, and which jobs have run.
SELECT count(*) AS names, CAST(coalesce(sum(mentions), 0) AS bigint) AS mentions,
       EXISTS (FROM variants) AS has_variants, EXISTS (FROM links) AS has_links,
       (SELECT count(*) FROM concepts WHERE mentions > 0) AS concepts
FROM entries
