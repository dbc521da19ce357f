-- The catalog's concept, and those below it that the run mentions.
WITH RECURSIVE
@below
SELECT identifier FROM members JOIN concepts USING (identifier)
WHERE mentions > 0 OR identifier = $concept ORDER BY identifier
