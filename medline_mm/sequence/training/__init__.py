"""From annotated texts to a model.

`corpus` turns documents into tokens and spans. `build_resources` and `clusters` digest name lists and
unannotated text, and `syntax` trains taggers on a treebank. `recipe` fits the CRFs, and then the reranker
on texts that they did not see.
"""
