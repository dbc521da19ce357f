"""The Spark jobs. Nothing else imports pyspark.

`extract` has `tag_files` turn each of its `sources` into one part of each table. `revisions` then decides
which records stand, `totals` sums the counts, and `variants` and `link` follow. `layers` takes these
steps for just the parts that need them, for `repair` and `update` too.
"""
