-- Either engine: where the texts relate two concepts, the surest first.
SELECT pmid, verb, score, section, start_offset AS start, end_offset AS "end" FROM relations
WHERE subject = $subject AND object = $object AND $type IN ('*', type, verb) ORDER BY score DESC, pmid DESC
