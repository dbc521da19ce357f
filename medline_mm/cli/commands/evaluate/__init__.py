"""The `evaluate` commands, which score models and repeat the papers' experiments."""
