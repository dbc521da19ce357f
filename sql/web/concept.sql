-- One of the catalog's concepts.
SELECT identifier, name, label, [xref FOR xref IN xrefs IF xref <> ''] AS xrefs, mentions, documents, first_year, last_year
FROM concepts WHERE identifier = $concept
