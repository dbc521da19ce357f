"""Looking things up by their hashes, in compiled loops.

`table` maps keys to numbers, and `phrases` finds known runs of tokens with such a table.
"""
