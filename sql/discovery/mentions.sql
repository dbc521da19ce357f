-- DuckDB: a temporary table of the chemical mentions that have no sure link, with the words around each.
CREATE TEMPORARY TABLE sure AS
    SELECT DISTINCT pmid, section, start_offset, end_offset, linked.name
    FROM mention_concepts AS linked JOIN concepts USING (identifier)
    WHERE linked.label = 'chemical' AND method NOT IN ('near', 'broader', 'context') AND score >= 0.5
    -- A compound that is linked to the class named after it has no concept of its own.
    AND NOT (lower(concepts.name) = lower(linked.name) || 's' AND linked.name IN (SELECT name FROM structures));

CREATE TEMPORARY TABLE unsure AS
    WITH own AS (
        FROM (FROM mentions WHERE label = 'chemical') ANTI JOIN sure USING (pmid, section, start_offset, end_offset)
    ),
    placed AS (
        SELECT own.* EXCLUDE (text), year, source, coalesce(
            CASE section WHEN 'title' THEN title WHEN 'abstract' THEN abstract END, passages.text, vernacular_title
        ) AS passage
        FROM own JOIN citations USING (pmid) LEFT JOIN passages USING (pmid, section)
    )
    SELECT * EXCLUDE (passage),
           regexp_replace(passage[greatest(start_offset - 120, 1):start_offset], '(?s)^.*(?:[a-z)]\. |\n)', '') AS before,
           regexp_replace(passage[end_offset + 1:end_offset + 120], '(?s)(?:\. |\n).*', '') AS after
    FROM placed;

-- An acronym counts, in the text that defines it, as a mention of its definition.
CREATE TEMPORARY TABLE defined AS
    SELECT pmid, acronym AS name, min(definition) AS definition, bool_or(score IS NOT NULL) AS is_chemical
    FROM definitions SEMI JOIN unsure ON unsure.pmid = definitions.pmid AND unsure.name = acronym GROUP BY ALL;
