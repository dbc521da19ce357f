-- The catalog's concepts that are one step above or below a concept.
SELECT concepts.identifier, name, label, documents, kind AS step, steps.identifier = $concept AS is_broader
FROM concept_parents AS steps
JOIN concepts ON concepts.identifier = CASE WHEN steps.identifier = $concept THEN parent ELSE steps.identifier END
WHERE $concept IN (steps.identifier, parent)
ORDER BY documents DESC, name
