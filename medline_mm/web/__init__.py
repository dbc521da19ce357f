"""The web page and the REST API.

A request passes the guard in `http` and reaches one of the `routes`. That has the `service` do the work
in a thread: `tagging` for texts, and `explore` for a run. The pages are `templates` that the scripts in
`static` fill from the API.
"""
