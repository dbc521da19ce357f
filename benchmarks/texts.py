"""Reading PMC's articles beside pubmed-parser, and annotating a DataFrame beside the batch path."""

import argparse
import gzip
from itertools import islice

import pubmed_parser
import pyarrow as pa

from benchmarks.copies import bulk_files
from benchmarks.measure import in_turns, report
from medline_mm import Citation, load_model, load_pipeline, read_medline
from medline_mm.annotate.passages import column_passages
from medline_mm.annotate.tables import annotate
from medline_mm.sources.pmc.files import read_articles

REPEATS = 20


def reading(options: argparse.Namespace) -> None:
    files = []
    for packed in sorted((options.data / "pmc").glob("*xml.gz")):
        files.append(options.scratch / packed.stem)
        files[-1].write_bytes(gzip.decompress(packed.read_bytes()))

    def ours() -> None:
        for file in files * REPEATS:
            with file.open("rb") as stream:
                list(read_articles(stream.peek(), stream, str(file), print))

    def theirs() -> None:
        for file in files * REPEATS:
            pubmed_parser.parse_pubmed_paragraph(str(file), all_paragraph=True)

    seconds = in_turns({"ours": ours, "theirs": theirs})
    report("reading an article", f"{1000 * seconds['ours'] / len(files) / REPEATS:.1f} ms")
    report("  speed, against pubmed-parser's paragraphs", f"{seconds['theirs'] / seconds['ours']:.2f}x", "2x")


def frames(options: argparse.Namespace) -> None:
    records = (one for one in read_medline(bulk_files(options.data)[-1]) if isinstance(one, Citation))
    texts = [record.abstract or "" for record in islice(records, 5000)]
    frame = pa.table({"id": range(len(texts)), "text": texts})
    pipeline, model, passages = (
        load_pipeline("biomed"),
        load_model("biomed"),
        column_passages({"text": frame["text"]}),
    )
    seconds = in_turns(
        {"frame": lambda: pipeline.annotate(frame), "batch": lambda: annotate(passages, model)}
    )
    report(
        "annotating a frame: speed, against the batch path",
        f"{seconds['batch'] / seconds['frame']:.2f}x",
        "0.9x",
    )


def run(options: argparse.Namespace) -> None:
    reading(options)
    frames(options)
