"""Giving each mention its concept, in the context of its document.

`questions` decides what to look for. `matching` finds the concepts that a name may mean, with the help of
`chemicals`, `lists` and the `senses` that annotated corpora gave it. `candidates` weighs them by the name
alone, and `context` by the rest of the document. `linker` does all that for a table of mentions, and
`mutation_links` joins a gene to each of the `mutations`.
`training` fits the `model` that does the weighing.
"""
