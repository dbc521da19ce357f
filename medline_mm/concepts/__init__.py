"""Linking names to identifiers."""
