"""Whole models.

A `_model` module stores one kind in a model file, and a `_tagger` module finds names with it.
"""
