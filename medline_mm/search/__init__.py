"""Search queries for PubMed and Ovid."""
