-- One of the catalog's concepts.
SELECT identifier, name, label, list_filter(xrefs, xref -> xref <> '') AS xrefs, mentions, documents, first_year, last_year
FROM concepts WHERE identifier = $concept
