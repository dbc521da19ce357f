-- Either engine: the structures of some names.
SELECT name, smiles, inchikey, formula FROM structures WHERE name IN ($names)
