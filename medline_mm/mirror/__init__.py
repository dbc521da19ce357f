"""Mirroring NLM's bulk files."""
