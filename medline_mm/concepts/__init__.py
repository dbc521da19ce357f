"""Linking names to identifiers.

`index` holds a lexicon under the keys that `forms` makes of each name. `linker` tries each method of
matching in turn, and `context` lets a text's own acronyms overrule it.
"""
