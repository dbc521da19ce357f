"""The Python front door.

A `pipeline` takes one text to an `annotated` one, or a `frame` of texts to tables, through the one annotation
path. `spark_frames` does that lazily for Spark, and `spacy_component` for spaCy. `runs` opens a finished run.
"""
