-- DuckDB, in the server's memory: what search needs, made from the copied tables and from `keys`.

CREATE TABLE forms AS
    SELECT folded(name) AS name_key, key, name, label, score, mentions, first_year, last_year
    FROM names JOIN keys USING (name);
CREATE TABLE kept AS SELECT name, documents FROM names;
DROP TABLE names;
ALTER TABLE kept RENAME TO names;

-- A row for each name and label, whatever the case. `place` is its rank by mentions.
CREATE TABLE entries AS
    SELECT row_number() OVER (ORDER BY mentions DESC, name, label) AS place, *, length(key) AS letters
    FROM (
        SELECT first(name ORDER BY forms.mentions DESC, name) AS name, label, min(key) AS key,
               CAST(sum(mentions) AS bigint) AS mentions,
               min(first_year) AS first_year, max(last_year) AS last_year
        FROM forms GROUP BY name_key, label
    )
    ORDER BY place;

-- The short names that an entry hides under a commoner case, as CO hides Co.
CREATE TABLE other_cases AS
    SELECT forms.name, label, forms.mentions, forms.first_year, forms.last_year
    FROM forms ANTI JOIN entries USING (name, label) WHERE length(regexp_replace(name, '\PL', '', 'g')) <= 3;

-- A row for each name of a concept. A rare one is found only by typing all of it.
CREATE TABLE concept_entries AS
    SELECT identifier, names.name, label, keys.key, length(keys.key) AS letters, names.mentions,
           kind = 'seen' AND names.documents < 3 AS is_rare
    FROM concept_names AS names JOIN keys USING (name) JOIN concepts USING (identifier);
DELETE FROM keys WHERE name NOT IN (SELECT name FROM names UNION SELECT definition FROM acronyms);
