"""Taggers that label a sequence of tokens.

A batch's tokens become hashed `features`. A `crf` or an `hmm` turns those into likely spans, and
`reranking` weighs each span against the rest of its text. `taggers` puts the parts together and stores
them, and `training` fits them.
"""
