"""Lists of names.

`name_lists` gives the names alone, for training, and `terms` gives them with their identifiers, for
linking.
"""
