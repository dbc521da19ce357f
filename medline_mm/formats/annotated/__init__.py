"""Annotated corpora, read and written, with a module for each format.

`recognition` tells a format from its first bytes, `corpus` reads any of them as `Document`s, and
`writing` writes `Document`s in any of them.
"""
