"""Finding acronyms."""
