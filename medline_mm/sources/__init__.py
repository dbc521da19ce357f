"""Readers of the texts to annotate."""
