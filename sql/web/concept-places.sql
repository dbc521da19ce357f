-- Either engine: where some citations mention concepts.
SELECT pmid, identifier, section, label, start_offset AS start, end_offset AS "end"
FROM mention_concepts WHERE pmid IN ($pmids)
ORDER BY pmid, starts_with(section, 'body.'), section <> 'title', section, start_offset, end_offset, identifier
