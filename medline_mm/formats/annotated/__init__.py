"""Annotated corpora, read and written."""
