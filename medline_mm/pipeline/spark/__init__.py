"""What the jobs need of Spark.

`launch` starts it, `shipping` sends it this package, `session` runs tasks with progress, `shuffle`
regroups Arrow tables by key, and `causes` explains its failures.
"""
