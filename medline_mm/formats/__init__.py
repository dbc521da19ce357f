"""Other people's file formats: annotated corpora, name lists, treebanks and books.

Readers turn a file into `Document`s or rows of names, and writers turn `Document`s into a file. `texts`
gives `tag` and the server the documents of a file in any form.
"""
