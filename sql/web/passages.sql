-- Either engine: the passages of some full texts.
SELECT pmid, section, kind, heading, text FROM passages WHERE pmid IN ($pmids) ORDER BY pmid, section
