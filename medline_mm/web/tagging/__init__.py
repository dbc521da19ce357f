"""What the server needs to annotate: its models, uploaded files, citations from NCBI, and the results' forms."""
