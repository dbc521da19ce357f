"""Keeping a local copy of NLM's bulk files.

`sync` compares the server's `listing` with the local `folder`, and has `transfer` fetch and check each
missing file. All requests go through the patient `client`.
"""
