"""Asking a run questions.

`database` puts SQL or one of the `ready_queries` to Postgres, or through `duck` to a run folder.
`concept_lookup` finds the concept that a user means, and `sql_files` reads the SQL.
"""
