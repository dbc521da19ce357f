"""The one annotation path, which the jobs, `tag` and the server all take.

`tables.annotate` takes a batch of documents as an Arrow table of passages. It cleans their text, finds the
tokens, sentences and acronyms once, has the model find its names, links them within their document, and
relates their concepts. It gives tables of mentions, definitions and relations. `documents` carries
`Document`s there and back. `given` and `relations` put a corpus's own spans through the later steps.
"""
