"""What every model shares: texts, their sentences and tokens, and the interface of a tagger.

`cleaning` undoes what pasting did to a text. `batch` then packs many texts into one array of bytes, from
which `characters`, `sentences` and `tokens` are each worked out once. A `Tagger` takes such a batch and
gives spans. `document` holds the result as the file formats see it.
"""
