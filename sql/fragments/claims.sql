-- The relations with an end in $own, and the other end in $others. Either may be any concept.
claims AS MATERIALIZED (
    SELECT relations.*, year, journal, 'Retracted Publication' = ANY(publication_types) AS is_retracted
    FROM (
        SELECT * FROM relations WHERE ($any_own OR subject = ANY($own)) AND ($any_other OR object = ANY($others))
        UNION
        SELECT * FROM relations WHERE NOT ($any_own AND $any_other)
        AND ($any_own OR object = ANY($own)) AND ($any_other OR subject = ANY($others))
    ) AS relations JOIN citations USING (pmid)
)
