"""The markov-plus model: longer contexts, several classes, and better edges of names.

`training` counts transitions into a `model`. The `tagger` cuts words into `pieces`, scores those with
`smoothing`, and joins the short words that `links` knows.
"""
