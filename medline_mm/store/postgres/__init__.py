"""A run in Postgres.

`load` has `schema` make or migrate the tables, `changes` find what differs from the last load, and `rows`
send it. `reading` answers queries, and `server` runs a private server.
"""
