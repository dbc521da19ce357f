"""The character model of Wren (2006).

`words` cuts a batch into stripped words, and `scoring` gives each the log ratio of two models that
`transitions` counted. `cleanup` drops known false words, and `joining` makes names of neighbours.
`tagger` takes these steps in turn.
"""
