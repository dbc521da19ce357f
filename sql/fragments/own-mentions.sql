-- The `members`, and their mentions.
@below
,
own AS (
    SELECT * FROM mention_concepts WHERE identifier IN (SELECT identifier FROM members) AND
        @of-label
)
