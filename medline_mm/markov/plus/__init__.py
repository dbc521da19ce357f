"""The markov-plus model."""
