-- Either engine: where some citations first have one of some names.
SELECT DISTINCT ON (pmid) pmid, section, label, start_offset AS start, end_offset AS "end"
FROM mentions
WHERE pmid IN ($pmids) AND name IN ($names) AND ($label = '' OR label = $label)
ORDER BY pmid DESC, starts_with(section, 'body.'), section = 'abstract', section, start_offset, end_offset, label
