"""The addresses of the API and the pages.

A `_routes` module handles requests, and its `_shapes` module declares their bodies and answers.
"""
