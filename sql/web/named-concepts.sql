-- The catalog's concepts to which a name's mentions were linked.
SELECT identifier, concepts.name, label, names.documents
FROM concept_names AS names JOIN concepts USING (identifier)
WHERE names.name IN ($names) AND names.mentions > 0 ORDER BY names.documents DESC, identifier LIMIT 10
