"""The experiments of the four papers that the product implements.

Each takes corpora and gives the rows of a paper's tables, which an `evaluate` command prints.
"""
