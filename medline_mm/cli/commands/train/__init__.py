"""Commands/train."""
