-- Either engine: one citation's mentions.
SELECT section, start_offset AS start, end_offset AS "end", text, label, score
FROM mentions WHERE pmid = $pmid
ORDER BY starts_with(section, 'body.'), section = 'abstract', section, start_offset, end_offset DESC, label
