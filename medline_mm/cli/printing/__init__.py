"""What several commands print: rows as a table, CSV or JSON, and the summary of a job."""
