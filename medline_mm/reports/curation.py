"""The sheet and the offline page on which a curator works through the queue of new chemicals."""

import hashlib
from collections.abc import Sequence

from medline_mm.discovery.decisions import FORMAT, VERSIONS, cell, table_bytes
from medline_mm.discovery.details import COLUMNS
from medline_mm.discovery.drawing import picture
from medline_mm.discovery.substances import Row
from medline_mm.reports import render

SHEET_COLUMNS = ("name", "decision", "maps_to", "note", *COLUMNS[1:], "judge", "saved", "format")


def curation_files(rows: Sequence[Row]) -> tuple[bytes, bytes]:
    rows = [row | {"format": f"{FORMAT} {VERSIONS.version}"} for row in rows]
    page = render("curation.html", items=list(map(_item, rows)), columns=SHEET_COLUMNS)
    return table_bytes(SHEET_COLUMNS, rows), page.encode()


def _item(row: Row) -> Row:
    facts = {
        "Also written": "; ".join(row["synonyms"]),
        "Said to be or do": "; ".join(row["said"]),
        "Formula": row["formula"],
        "InChIKey": row["inchikey"],
        "Nearest concept": row["nearest"] and f"{row['nearest_name']} ({row['nearest']})",
        "Citations": f"{row['citations']:,}" + f", from {row['first_year']}" * bool(row["first_year"]),
    }
    # A browser keeps an answer under the substance's name, so it outlasts one week's page.
    keys = {
        "sample": "queue",
        "row": hashlib.sha256(row["name"].encode()).hexdigest()[:16],
        "pmid": row["pmids"][0],
    }
    return {
        "cells": {column: cell(row.get(column)) for column in SHEET_COLUMNS} | keys,
        "name": row["name"],
        "label": "",
        "sentence": row["sentence"],
        "facts": [pair for pair in facts.items() if pair[1]],
        "picture": picture(row["smiles"]),
    }
