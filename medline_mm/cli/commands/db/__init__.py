"""The `db` commands, which start and stop a private Postgres server."""
