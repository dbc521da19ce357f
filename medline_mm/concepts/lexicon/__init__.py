"""Linking names to lexicons, which are flat lists of names with identifiers. It makes the `links` table.

`index` finds a spelling, `linker` tries its other forms, and `context` applies one text's acronyms.
"""
