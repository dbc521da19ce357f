"""Where results are kept: the run folder and its tables, and SQL over them.

`tables` declares each table once, `layout` says where each file lies, and the `manifest` lists them all.
Jobs write `parts` and tallies aside, and `publish` moves them into place under a lock. Readers go through
`run_folder`, which has `damage` check the files, and then through `querying`.
"""
