"""What the server needs to annotate: models, uploaded files, citations from NCBI, and forms of result."""
