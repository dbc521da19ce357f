"""Linear-chain conditional random fields.

`scores` sums the weights of each token's features into an emission score for each of the `states`.
`lattice` runs forward-backward over them and gives spans with probabilities. `chains` holds a trained
model, `fit` trains one, and `nesting` deals with spans that overlap.
"""
