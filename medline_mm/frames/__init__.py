"""The Python front door.

`pipeline` takes a text to its mentions with their concepts, through the one annotation path.
"""
