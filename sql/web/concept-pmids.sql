-- Either engine: the citations that mention one of some concepts.
SELECT array_agg(pmid) AS pmids
FROM (SELECT DISTINCT pmid FROM mention_concepts WHERE identifier IN ($identifiers)) AS found
