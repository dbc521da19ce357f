-- The names under which the catalog's texts mention some concepts.
SELECT names.name AS spelling, names.mentions, names.documents, identifier, concepts.name, label
FROM concept_names AS names JOIN concepts USING (identifier)
WHERE identifier IN ($identifiers) AND names.mentions > 0
ORDER BY names.documents DESC, names.mentions DESC, names.name, identifier
