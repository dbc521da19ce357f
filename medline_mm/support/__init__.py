"""Plumbing that knows nothing of MEDLINE or of names.

`files` and `s3` open any location as bytes or text, and `delimited` reads tables as users save them.
`compiled` turns inner loops into machine code, which `kernel_cache` keeps. `versions` migrates stored
formats, and `installer` fetches Java and Postgres.
"""
