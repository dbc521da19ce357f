"""Users' own texts, in rows: `texts` reads CSV, TSV, JSON Lines and Parquet, and `ris` reads RIS."""
