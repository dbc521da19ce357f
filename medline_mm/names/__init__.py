"""What names have to do with each other, judged by their letters alone.

`acronyms` finds definitions in a text. `spelling` gives equal keys to spellings of one name, `variants`
groups the definitions of one acronym, and `caution` says where two similar spellings may be different
substances.
"""
