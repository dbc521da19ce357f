-- As a query's last columns, these become `sentence`, by the splitter that the rest of medline-mm uses.
CASE section WHEN 'title' THEN title WHEN 'abstract' THEN abstract ELSE vernacular_title END AS passage,
start_offset, end_offset
