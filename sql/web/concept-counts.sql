-- Either engine: how many of some citations mention each concept. The bounds let a folder skip parts.
SELECT identifier, count(*) AS documents FROM (
    SELECT DISTINCT pmid, identifier FROM mention_concepts WHERE pmid BETWEEN $lowest AND $highest AND pmid IN ($pmids)
) AS pairs
GROUP BY identifier ORDER BY documents DESC, identifier
