"""Name lists and lexicons."""
