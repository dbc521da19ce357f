"""Readers of the texts to annotate. Each streams a file of any size as batches or as documents."""
