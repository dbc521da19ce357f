"""The one annotation path."""
