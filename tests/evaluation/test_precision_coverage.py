"""The intervals against the truth, with verdicts from CHEMDNER's development gold. `-s` prints figures."""

import gzip
from collections import defaultdict
from statistics import fmean

from medline_mm.evaluation.precision import measure
from medline_mm.evaluation.sampling import Place, Plan, draw
from medline_mm.evaluation.sheets import NO, YES, Sheet
from medline_mm.store.querying import duck
from medline_mm.store.run_folder import RunFolder
from tests.made_up import Record, rows, write_xml


def read_corpus(data, kind):
    with gzip.open(data / f"corpora/chemdner/development.{kind}.txt.gz", "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n").split("\t") for line in lines]


def gold_verdicts(data, run, records):
    """A mention is right if it contains a gold span, as the rubric allows."""
    gold = defaultdict(list)
    for pmid, section, start, end, *_ in read_corpus(data, "annotations"):
        gold[int(pmid), "title" if section == "T" else "abstract"].append((int(start), int(end)))
    verdicts = {}
    columns = ("text", "pmid", "section", "start_offset", "end_offset", "name", "label")
    for text, *fields in rows(run, "mentions", *columns):
        place = Place(*fields)
        # The gold's offsets hold only if reading left the text in place.
        assert getattr(records[place.pmid], place.section)[place.start : place.end] == text
        spans = gold[place.pmid, place.section]
        verdicts[place] = any(place.start <= start and end <= place.end for start, end in spans)
    return verdicts


def test_both_intervals_cover_the_truth_for_90_of_100_seeds(cli, spark, data, tmp_path):
    records = {int(pmid): Record(int(pmid), *texts) for pmid, *texts in read_corpus(data, "abstracts")}
    run = tmp_path / "run"
    assert cli("extract", write_xml(tmp_path / "corpus.xml", records.values()), "--output", run).status == 0
    right = gold_verdicts(data, run, records)
    by_name = defaultdict(list)
    for place, verdict in right.items():
        by_name[place.name].append(verdict)

    results = []
    with duck.connect(RunFolder(run)) as connection:
        for seed in range(100):
            design, roles = draw(connection, Plan(seed=seed))
            verdicts = {place: YES if right[place] else NO for place in roles}
            results.append(measure([Sheet("gold", "", design, roles, verdicts)]))

    for unit, truth, widest in [
        ("per_name", fmean(map(fmean, by_name.values())), 0.07),
        ("per_mention", fmean(right.values()), 0.12),
    ]:
        estimates = [getattr(result, unit) for result in results]
        covered = sum(low <= truth <= high for _, low, high in estimates)
        width = fmean(high - low for _, low, high in estimates)
        bias = fmean(estimate.precision for estimate in estimates) - truth
        print(f"{unit}: truth {truth:.1%}, covered {covered} of 100, width {width:.1%}, bias {bias:+.2%}")
        assert covered >= 90 and width < widest and abs(bias) < 0.01
