"""One self-contained HTML page about a run."""

from itertools import groupby
from typing import Any

from duckdb import DuckDBPyConnection

from medline_mm.evaluation.variant_statistics import Groups, variant_statistics
from medline_mm.models.descriptions import described
from medline_mm.reports import plots, render
from medline_mm.store.querying import duck
from medline_mm.store.run_folder import RunFolder
from medline_mm.text.labels import CHEMICAL
from medline_mm.text.relation_types import CAVEAT

TOP_NAMES = 30
NAMES_PER_LABEL = 5
TREND_NAMES = 6
VARIANT_GROUPS = 15
HISTOGRAM_BARS = 40
# A year with under a hundredth of the fullest year's citations gives rates that are mostly noise.
THINNEST_YEAR = 0.01


def run_report(run: RunFolder) -> str:
    with duck.connect(run) as tables:
        manifest = run.manifest()
        top = tables.sql(
            f"""SELECT name, label, mentions, documents, first_year, last_year, score FROM names
            ORDER BY mentions DESC, name, label LIMIT {TOP_NAMES}"""
        ).fetchall()
        groups, labels = Groups.of(tables), _labels(tables)
        return render(
            "report.html",
            title=run.location.rpartition("/")[2],
            manifest=manifest,
            totals=_totals(tables),
            labels=labels,
            concepts=_concepts(tables),
            relations=_relations(tables),
            caveat=CAVEAT,
            kind="chemical " if [label for label, *_ in labels] == [CHEMICAL] else "",
            is_probability=max(manifest.model.get("bands", [1])) < 1,
            top=top,
            scores=_scores(tables) if top else None,
            trends=_trends(tables, list(dict.fromkeys(row[0] for row in top))[:TREND_NAMES]),
            variant_groups=_variant_groups(tables),
            statistics=variant_statistics(tables),
            figure_4=plots.variants_by_frequency(groups) if len(groups.variants) else None,
        )


def _totals(tables: DuckDBPyConnection) -> dict[str, int]:
    queries = {
        "citations": "count(*) FROM citations",
        "mentions": "sum(mentions) FROM names",
        "names": "count(DISTINCT name) FROM names",
        "caseless_names": "count(DISTINCT (folded(name), label)) FROM names",
        "definitions": "count(*) FROM definitions",
        "definitions_of_names": "count(score) FROM definitions",
        "variants": "count(*) FROM variants WHERE variant <> canonical",
    }
    return {what: tables.sql(f"SELECT {query}").fetchall()[0][0] or 0 for what, query in queries.items()}


def _labels(tables: DuckDBPyConnection) -> list[tuple[Any, ...]]:
    """Each label, with its numbers of names and mentions, and its commonest names."""
    rows = tables.sql(
        f"""SELECT label, count(*), sum(mentions), min_by(name, (-mentions, name), {NAMES_PER_LABEL})
        FROM names GROUP BY 1 ORDER BY 3 DESC, 1"""
    ).fetchall()
    return [(described(label), *rest) for label, *rest in rows]


def _concepts(tables: DuckDBPyConnection) -> list[tuple[Any, ...]]:
    """Each label, with its number of concepts, the share of its mentions that have one, and the commonest."""
    return tables.sql(
        f"""SELECT label, concepts, least(links / mentions, 1), commonest FROM (
            SELECT label, count(*) AS concepts, sum(mentions) AS links,
                   min_by(name, (-documents, name), {NAMES_PER_LABEL}) AS commonest
            FROM concepts WHERE mentions > 0 GROUP BY 1
        ) JOIN (SELECT label, sum(mentions) AS mentions FROM names GROUP BY 1) USING (label)
        ORDER BY mentions DESC, label"""
    ).fetchall()


def _relations(tables: DuckDBPyConnection) -> list[tuple[Any, ...]]:
    """Each verb, with its number of relations and the pairs that most citations state."""
    return tables.sql(
        f"""SELECT verb, sum(documents), min_by(pair, (-weight, pair), {NAMES_PER_LABEL // 2}) FROM (
            SELECT verb, subjects.name || ' → ' || objects.name AS pair, count(*) AS documents,
                   sum(score * score) AS weight
            FROM relations JOIN concepts AS subjects ON subjects.identifier = subject
            JOIN concepts AS objects ON objects.identifier = object GROUP BY ALL
        ) GROUP BY verb ORDER BY 2 DESC, verb"""
    ).fetchall()


def _scores(tables: DuckDBPyConnection) -> str:
    [(lowest, nearly_highest, highest)] = tables.sql(
        "SELECT min(score), approx_quantile(score, 0.99), max(score) FROM names"
    ).fetchall()
    width = (nearly_highest - lowest) / HISTOGRAM_BARS or 0.1
    bars = tables.execute(
        "SELECT least(floor((score - ?) / ?), ?), count(*) FROM names GROUP BY 1 ORDER BY 1",
        [lowest, width, HISTOGRAM_BARS - 1],
    ).fetchall()
    edges = [lowest + bar * width for bar, _ in bars]
    return plots.score_histogram(edges, [names for _, names in bars], width, highest > nearly_highest + width)


def _trends(tables: DuckDBPyConnection, names: list[str]) -> str | None:
    citations = dict(
        tables.sql("SELECT year, count(*) FROM citations WHERE year IS NOT NULL GROUP BY 1").fetchall()
    )
    if not citations or not names:
        return None
    years = sorted(
        year for year, count in citations.items() if count >= THINNEST_YEAR * max(citations.values())
    )
    counted = tables.execute(
        """SELECT name, year, count(*) FROM citations
        JOIN (SELECT DISTINCT name, pmid FROM mentions WHERE name IN (SELECT unnest(?))) USING (pmid)
        GROUP BY ALL""",
        [names],
    ).fetchall()
    found = {(name, year): count for name, year, count in counted}
    return plots.trends(
        years,
        {name: [1000 * found.get((name, year), 0) / citations[year] for year in years] for name in names},
    )


def _variant_groups(tables: DuckDBPyConnection) -> list[tuple[str, list[Any]]]:
    rows = tables.sql(
        f"""WITH largest AS (
            SELECT acronym, canonical, count(*) AS spellings, sum(definitions) AS total FROM variants
            GROUP BY ALL HAVING spellings > 1
            ORDER BY spellings DESC, total DESC, 1, 2 LIMIT {VARIANT_GROUPS})
        SELECT acronym, canonical, variant, definitions, caution
        FROM variants JOIN largest USING (acronym, canonical)
        ORDER BY spellings DESC, total DESC, 1, 2, variant <> canonical, definitions DESC, variant"""
    ).fetchall()
    return [(key[0], [row[2:] for row in group]) for key, group in groupby(rows, lambda row: row[:2])]
