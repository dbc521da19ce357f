"""From likely spans to calibrated scores.

`proposers` collects the spans that a model's parts find likely, and `candidates` mends them and adds
their repeats. `span_features` and `overlap_features` describe each one, and the `reranker` gives its
score.
"""
