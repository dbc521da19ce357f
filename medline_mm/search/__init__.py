"""Search strategies for PubMed and Ovid.

`catalogue` finds a concept with its members and their names, and `blocks` makes `terms` of them, with the
help of the run's own `texts` and of what `learning` finds there. A name that is no concept gets its terms
from `expansion`, by way of `lookups`. `strategy` joins the blocks, `syntax` writes them for a search engine,
and `checking` runs them against the run.
"""
