"""Looking things up by their hashes, in compiled loops.

`table` maps keys to numbers, `phrases` finds known runs of tokens with such a table, and `vectors` holds
the machine instructions that both use.
"""
