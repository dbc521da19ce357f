import pickle

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import spacy

from medline_mm import InputError, load_model, load_pipeline, open_run

TEXTS = ["β: cisplatin caused acute kidney\ninjury.", None, "", "Patients took <i>Advil</i>."]
DATA = {"my key": [40, 30, 20, 10], "abstract": TEXTS}


@pytest.fixture(scope="module")
def pipeline(vocabulary):
    return load_pipeline("biomed", vocabulary)


def check(pipeline, mentions, relations):
    """Each frame must give what the pipeline gives for each text alone."""
    documents = dict(zip(DATA["my key"], map(pipeline, TEXTS), strict=True))
    fields = ["my key", "start", "end", "text", "label", "score"]

    assert [(*(row[name] for name in fields), tuple(row["identifiers"])) for row in mentions] == [
        (key, *mention) for key, document in documents.items() for mention in document.mentions
    ]
    assert [(row["my key"], row["verb"], row["score"]) for row in relations] == [
        (40, "causes", documents[40].relations[0].score)
    ]


@pytest.mark.parametrize(
    ("frame", "as_rows"),
    [
        (pd.DataFrame(DATA, index=[3, 3, 1, 0]), lambda frame: frame.to_dict("records")),
        (pd.DataFrame(DATA).astype({"abstract": "category"}), lambda frame: frame.to_dict("records")),
        (pl.DataFrame(DATA), pl.DataFrame.to_dicts),
        (pa.table(DATA), pa.Table.to_pylist),
    ],
)
def test_a_frame_gives_frames_of_its_kind(pipeline, frame, as_rows, monkeypatch):
    monkeypatch.setattr("medline_mm.frames.pipeline.BATCH_BYTES", 70)
    tables, empty = (pipeline.annotate(own, text="abstract", id="my key") for own in (frame, frame[:0]))

    assert {type(table) for table in (*tables, *empty)} == {type(frame)} and not len(empty.mentions)
    check(pipeline, *map(as_rows, tables))


def test_a_spark_frame_is_lazy_and_its_model_is_sent_small(pipeline, spark):
    from pyspark.sql import SparkSession

    frame = SparkSession(spark.context).createDataFrame(
        list(zip(*DATA.values(), strict=True)), "`my key` int, abstract string"
    )
    spark.context.setJobGroup("lazy", "")
    tables = pipeline.annotate(frame, text="abstract", id="my key")

    assert spark.context.statusTracker().getJobIdsForGroup("lazy") == []
    assert len(pickle.dumps(pipeline)) < 15 << 20
    check(pipeline, *([row.asDict() for row in table.collect()] for table in tables))


def test_several_columns_are_one_document(pipeline):
    frame = pa.table({"title": [None, "Malondialdehyde (MDA) rose."], "abstract": ["Aspirin.", "MDA fell."]})

    rows = pipeline.annotate(frame, text=["title", "abstract"]).mentions.to_pylist()

    assert [(row["row"], row["section"], row["identifiers"]) for row in (rows[0], rows[-1])] == [
        (0, "abstract", ["MESH:D001241"]),
        (1, "abstract", ["MESH:D008315"]),
    ]


def test_mistakes_name_their_cause(pipeline):
    frame = pd.DataFrame(DATA)
    with pytest.raises(InputError, match="no column called 'text'; its columns are my key, abstract"):
        pipeline.annotate(frame)
    with pytest.raises(InputError, match="holds int64, not text"):
        pipeline.annotate(frame, text="my key")
    with pytest.raises(TypeError, match="not a list"):
        pipeline.annotate(TEXTS)
    with pytest.raises(TypeError, match="give one column"):
        load_model().tag_batch(frame)


def test_a_notebook_shows_mentions_and_text_stays_text(pipeline):
    shown = pipeline("<script>x</script> & cisplatin caused acute kidney injury.")._repr_html_()

    assert (
        shown.count("<mark") == 2
        and "cisplatin causes acute kidney injury" in shown
        and "<script" not in shown
    )


def test_an_open_run_answers(concept_run):
    run = open_run(concept_run)

    assert sum(run.query("trend", concept="NSAIDs")["documents"].to_pylist()) == 3
    assert run.sql("SELECT title FROM citations WHERE pmid = $pmid", pmid=3).to_pylist() == [
        {"title": "NSAIDs relieve pain."}
    ]
    assert "relations" in run.tables and len(run.table("citations")) == 10 and not len(run.table("passages"))
    with pytest.warns(UserWarning, match="Did you mean"):
        run.query("trend", concept="asprin")


def test_the_spacy_component_is_found_by_its_name(vocabulary):
    nlp = spacy.blank("en")
    nlp.add_pipe("medline_mm", config={"vocabulary": str(vocabulary)})

    doc = nlp("Imatinib inhibits ABL1.")

    assert [(ent.text, ent.label_, ent.kb_id_) for ent in doc.ents] == [
        ("Imatinib", "chemical", "MESH:D000068877"),
        ("ABL1", "gene", "NCBIGene:25"),
    ]
    assert [relation.type for relation in doc._.relations] == ["negative_correlation"]
