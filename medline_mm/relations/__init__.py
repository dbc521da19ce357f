"""Finding what a document says of each two of its concepts.

`words` reads the texts with each mention as one word, and marks the `cues` among them. `pairs` lists the
concepts that may be related, and their instances: two mentions in one sentence. `phrasing` hashes the words
around each instance and each concept, which linear models weigh. `features` joins those weights with counts
and positions, and boosted `trees` decide. `finder` does all that with a `model`, which `training` fits.
"""
