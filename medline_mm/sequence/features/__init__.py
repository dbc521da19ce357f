"""From tokens to the keys of their features.

A channel is one fact about each token, such as its suffix. `token_shape` works channels out from a
token's letters, `context` from its neighbours, and `resources` from gazetteers and word clusters.
`templates` says which channels at which offsets make a feature, and `extraction` hashes them.
"""
