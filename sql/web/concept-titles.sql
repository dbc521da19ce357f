-- The names and labels of some of the catalog's concepts.
SELECT identifier, name, label FROM concepts WHERE identifier IN ($identifiers)
