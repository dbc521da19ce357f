"""Answering questions about a run.

`served_run` notices when the run has changed, and keeps its names in a `catalog` in memory. `search`,
`name_page`, `selection` (of concepts) and `strategies` answer from that and from the run's tables.
"""
