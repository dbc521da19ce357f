"""Text as its author wrote it, from text as it was pasted or exported.

`markup`, `typesetting` and `subscripts` each hold rules that undo one kind of damage. `texts` applies them in
turn before any model reads a text, and takes what the model finds back to offsets in the text as given.
"""
