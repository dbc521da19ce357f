-- DuckDB: two chemical names of which one stands alone in brackets after the other, and one has no sure link.
WITH chemicals AS (
    SELECT mentions.*, sure.name IS NOT NULL AS is_linked
    FROM mentions LEFT JOIN sure USING (pmid, section, start_offset, end_offset)
    WHERE label = 'chemical' AND pmid IN (SELECT pmid FROM unsure)
)
SELECT DISTINCT own.name, other.name AS alias, is_linked
FROM unsure AS own JOIN chemicals AS other USING (pmid, section)
WHERE (other.start_offset = own.end_offset + 2 AND starts_with(after, ' (' || other.text || ')'))
   OR (own.start_offset = other.end_offset + 2 AND ends_with(before, ' (') AND starts_with(after, ')'))
ORDER BY ALL
