"""Plumbing that knows nothing of MEDLINE or of names: files, tables, progress and compiling."""
