"""Reading MEDLINE, in every form that users bring.

`inputs` finds and orders the files. `read` recognises a file by its content and hands it to the reader of
XML, of PubMed's text format or of tables, or has `refusals` say what it is instead. Every reader gives
Arrow batches of `records.RECORDS`, and `sections` chooses the texts in them to tag.
"""
