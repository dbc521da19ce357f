"""Search queries for PubMed and Ovid.

`lookups` asks a run for what it knows of a name, `expansion` chooses the spellings, and `syntax` writes
them for a search engine.
"""
