"""Giving each mention its concept, in the context of its document.

`matching` finds the concepts that a name may mean, with the help of `chemicals`, `lists` and the `senses`
that annotated corpora gave it. `candidates` weighs them by the name alone, and `context` by the rest of the
document. `linker` does all that for a table of mentions, and `mutations` names those of its genes.
`training` fits the `model` that does the weighing.
"""
