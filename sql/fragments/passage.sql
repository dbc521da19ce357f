-- As a query's last columns, these become `sentence`, by the splitter that the rest of medline-mm uses.
CASE section WHEN 'title' THEN title WHEN 'abstract' THEN abstract WHEN 'vernacular_title' THEN vernacular_title
ELSE (SELECT body FROM (SELECT pmid AS own, section AS part, text AS body FROM passages) AS kept WHERE own = pmid AND part = section) -- if passages
END AS passage,
start_offset, end_offset
