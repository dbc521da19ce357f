"""A module for each command, with `add_arguments` and `run`.

Each imports what it needs inside `run`, so that `--help` is quick.
"""
