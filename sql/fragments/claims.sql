@related
,
-- Those relations, with what is known of their citations.
claims AS MATERIALIZED (
    SELECT related.*, year, journal,
           coalesce(array_position(publication_types, 'Retracted Publication'), 0) > 0 AS is_retracted
    FROM related JOIN citations USING (pmid)
)
