"""New chemicals, for curators.

`opsin` reads systematic names, and `structures` decides which of its readings to keep. `substances` groups a
run's unlinked names, less those that `name_forms` or the vocabulary rule out. `queue` ranks them, and
`details` describes the rows that are shown. `decisions` keeps what a curator has settled, and `drawing` makes
pictures and SDF.
"""
