"""A second-order hidden Markov model whose states can be split by part of speech.

`classes` and `splits` decide the states. `emissions` and `transitions` estimate the probabilities, with
`smoothing`, and `decoding` gives spans from them. `core` holds, trains and stores the whole.
"""
