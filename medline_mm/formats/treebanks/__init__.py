"""Sentences with their parts of speech and syntax, from GENIA's archive or CoNLL-U.

They train the taggers whose tags are features of a CRF.
"""
