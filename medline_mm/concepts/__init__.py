"""From names to identifiers.

`vocabulary` holds concepts with their names and hierarchy, and `linking` gives each mention its concept, in
the context of its document. `lexicon` is simpler: it links a name by its spelling, the same for a whole run.
Both try the other `forms` of a chemical's name.
"""
