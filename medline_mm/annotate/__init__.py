"""The one annotation path, which the jobs, `tag` and the server all take.

`tables.annotate` takes a batch of documents as an Arrow table of passages. It cleans their text, finds the
tokens, sentences and acronyms once, has the model find its names, and links them within their document. It
gives tables of mentions and definitions. `documents` carries `Document`s there and back.
"""
