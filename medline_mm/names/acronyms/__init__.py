"""Finding where a text defines an acronym.

`letters` makes a batch's characters plain. `brackets` tries each way to read each bracket, `forms` judges
the short form and bounds the long one, and `alignment` matches their letters. `finder` gives the result
as rows.
"""
