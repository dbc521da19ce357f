"""The experiments of Wren (2006) on the Markov model, and their plots."""
