@claims
,
-- The $limit best supported pairs of those claims, of a $type and with an end that has a $label.
-- One journal's citations of one year may well be one study, so only the surest of them counts.
-- Sums are of whole numbers, so that both engines get the same.
sources AS (
    SELECT subject, object, type, min(verb) AS verb, year, count(*) AS documents,
           count(*) FILTER (WHERE is_retracted) AS retracted,
           max(CASE WHEN is_retracted THEN 0 ELSE CAST(round(score * score * 100000000) AS bigint) END) AS weight
    FROM claims GROUP BY subject, object, type, journal, year
),
totals AS MATERIALIZED (
    SELECT subject, object, type, min(verb) AS verb, CAST(sum(documents) AS bigint) AS documents,
           CAST(sum(retracted) AS bigint) AS retracted, CAST(sum(weight) AS double precision) AS weight,
           min(year) AS first_year, max(year) AS last_year
    FROM sources GROUP BY subject, object, type
),
ranked AS MATERIALIZED (
    SELECT own.*, coalesce(contrary.documents, 0) AS opposite, subjects.name AS subject_name, objects.name AS object_name,
           floor(own.weight / 100000 * (own.weight / (own.weight + coalesce(contrary.weight, 0) + 1)) + 0.5) / 1000 AS support
    FROM totals AS own
    LEFT JOIN totals AS contrary ON contrary.subject = own.subject AND contrary.object = own.object
    AND contrary.type = CASE own.type WHEN 'positive_correlation' THEN 'negative_correlation'
                                      WHEN 'negative_correlation' THEN 'positive_correlation' END
    JOIN concepts AS subjects ON subjects.identifier = own.subject
    JOIN concepts AS objects ON objects.identifier = own.object
    WHERE $type IN ('*', own.type, own.verb) AND folded($label) IN ('*', subjects.label, objects.label)
    ORDER BY support DESC, own.documents DESC, own.subject, own.object, own.type
    LIMIT $limit
)
