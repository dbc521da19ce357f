"""A vocabulary: concepts, their names and their hierarchy, in one file that processes share.

`build` reads the publishers' files, `merging` makes one concept of their entries for one substance, and
`layout` writes the arrays that `reader` maps into memory. Names are found by the hashes of their `keys`.
"""
