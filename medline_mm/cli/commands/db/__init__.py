"""Commands/db."""
