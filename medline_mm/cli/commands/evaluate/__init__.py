"""Commands/evaluate."""
