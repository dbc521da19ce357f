"""Measuring models.

`ner`, `links` and `acronyms` score them against a corpus. For a run, `sampling` draws names, `sheets`
carries them to a person and back, and `precision` turns the verdicts into estimates.
"""
