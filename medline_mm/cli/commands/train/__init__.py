"""The `train` commands, which each write a model file."""
