"""Reading PMC's full texts.

`files` takes each `<article>` out of a file, a reply or a package. `jats` makes an `Article` of one, with the
help of `inline` for a passage's text. `records` gives articles the form that a run stores.
"""
