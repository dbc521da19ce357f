-- The names of one of the catalog's chemicals that its vocabulary lists and the texts use. A class has none.
SELECT names.name FROM concept_names AS names JOIN concepts USING (identifier)
WHERE identifier = $concept AND label = 'chemical' AND kind IN ('preferred', 'synonym') AND names.mentions > 0
AND NOT suffix(concepts.name, 's')
ORDER BY names.mentions DESC, names.name LIMIT 20
