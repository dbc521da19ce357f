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
