"""Every text here is made up."""

import gzip
import io
import tarfile

import pytest
from bioc import biocxml, validate
from hypothesis import given
from hypothesis import strategies as st

from medline_mm.formats.annotated.bioc import read_bioc
from medline_mm.formats.annotated.brat import brat_annotations, brat_document, write_brat_folder
from medline_mm.formats.annotated.chemdner import annotated, read_annotations
from medline_mm.formats.annotated.conll import read_conll
from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.formats.annotated.pubtator import read_pubtator
from medline_mm.formats.annotated.writing import chunks
from medline_mm.formats.texts import read_texts
from medline_mm.support.errors import InputError
from medline_mm.text.document import Document, Span, one_line

PUBTATOR = "7|t|Urea levels.\n7|a|Urea rose.\n7\t0\t4\tUrea\tChemical\tD1\n7\t13\t17\tUrea\tChemical\n"
BIOC = """<collection><document><id>1</id><passage><offset>0</offset><text>α-Pinene and menthol</text>
<annotation><infon key="type">Chemical</infon><location offset="{}" length="7"/><text>menthol</text>
</annotation></passage></document></collection>"""


def written(document, form):
    return "".join(chunks([document], form))


def lines(text):
    return io.StringIO(text, newline="")


def places(document):
    return [(span.start, span.end) for span in document.spans]


@pytest.fixture
def save(tmp_path):
    def call(name, text):
        content = text.encode()
        (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
        return tmp_path / name

    return call


@st.composite
def documents(draw, alphabet='ab1-(α𝛼é <&|#"\t\r\n\u2028', nested=True):
    title, abstract = (draw(st.text(alphabet, min_size=1, max_size=25)) for _ in range(2))
    document, spans = Document.citation("12", title, abstract), []
    for start, end, _ in document.passages:
        edges = draw(st.lists(st.integers(start, end), unique=True, max_size=6))
        edges = edges if nested else sorted(edges)
        for pair in zip(edges[::2], edges[1::2], strict=False):
            label, identifier = draw(st.sampled_from([("chemical", "MESH:D1"), ("DNA", "C2"), ("DNA", "")]))
            spans.append(Span(*sorted(pair), label, identifier))
    return document.with_spans(span for span in spans if document.text_of(span).strip())


@given(documents())
def test_pubtator_round_trip(document):
    [back] = read_pubtator(lines(written(document, "pubtator")), "")
    assert (one_line(back.text), back.passages, back.spans) == (one_line(document.text), *document[2:4])


@given(documents())
def test_bioc_round_trip(document):
    assert list(read_bioc(io.BytesIO(written(document, "bioc").encode()), "")) == [document]


@given(documents())
def test_the_bioc_package_finds_each_span_at_its_bytes(document):
    [back] = biocxml.loads(written(document, "bioc")).documents
    found = [
        passage.text.encode()[location.offset - passage.offset :][: location.length].decode()
        for passage in back.passages
        for annotation in passage.annotations
        for location in annotation.locations
    ]
    assert found == [document.text_of(span) for span in document.spans]


@given(documents())
def test_brat_round_trip(document):
    assert brat_document(document.text, lines(brat_annotations(document)), "12.ann").spans == document.spans


@given(documents())
def test_chemdner_round_trip(document):
    [back] = annotated([document], read_annotations(lines(written(document, "chemdner")), ""))
    assert [span[:3] for span in back.spans] == [span[:3] for span in document.spans]


@given(documents(nested=False))
def test_conll_round_trip_keeps_all_but_white_space(document):
    def content(document):
        names = [("".join(document.text_of(span).split()), span.label) for span in document.spans]
        return document.id, "".join(document.text.split()), names

    [back] = read_conll(lines(written(document, "conll")), "")
    assert content(back) == content(document)


def test_bioc_is_valid_and_counts_bytes():
    urea = Document.citation("7", "Urea levels.", "Urea rose.").with_spans([Span(13, 17, "chemical")])
    validate(biocxml.loads(written(urea, "bioc")))
    assert "7\t13\t17\tUrea\tChemical" in written(urea, "pubtator")
    menthol = Document.plain("1", "α-Pinene and menthol\x0c").with_spans([Span(13, 20, "chemical")])
    [annotation] = biocxml.loads(written(menthol, "bioc")).documents[0].passages[0].annotations
    assert (annotation.total_span.offset, annotation.total_span.end) == (14, 21)


@pytest.mark.parametrize("offset", [13, 14])
def test_bioc_offsets_count_bytes_or_characters(save, offset):
    assert places(*read_corpus([save("a.xml", BIOC.format(offset))])) == [(13, 20)]


@pytest.mark.parametrize("form", ["bioc", "brat"])
def test_discontinuous_and_nested_spans_are_kept(save, form):
    spans = [Span(0, 15, "DISO", fragments=((0, 8), (14, 15))), Span(0, 8, "DISO")]
    document = Document.plain("a", "hépatite B ou C").with_spans(spans)
    save("a.txt", document.text)
    path = save("a.ann" if form == "brat" else "b.xml", written(document, form))
    assert read_corpus([path])[0].spans == spans


@pytest.mark.parametrize(
    "text",
    [
        PUBTATOR,
        "\ufeff\r\n" + PUBTATOR.replace("\n", "\r\n"),
        PUBTATOR + "7\tCID\tD1\tD2\n7\tBind\t12\t34\tNovel\n",
        PUBTATOR.replace("Chemical", "chemical"),
        PUBTATOR.replace("levels.", "levels.  "),
    ],
)
def test_pubtator(save, text):
    [document] = read_corpus([save("gold.gz", text)])
    assert document.text == "Urea levels.\nUrea rose."
    assert document.spans == [Span(0, 4, "chemical", "D1"), Span(13, 17, "chemical")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PUBTATOR.replace("\t13", "\tx"), "line 4: expected a PMID"),
        (PUBTATOR.replace("\t0", "\tx"), "line 3: expected a PMID"),
        (PUBTATOR.replace("13\t17", "12\t17"), "line 4: the span says 'Urea'"),
        (PUBTATOR.replace("17", "99"), "line 4: the span 13-99"),
        (PUBTATOR.replace("7\t13", "8\t13"), "line 4: belongs to 8"),
        (BIOC.format(3), "line 2: the span says 'menthol'"),
        (BIOC.format("x"), "line 2: an offset"),
        ("Add\tO\nurea\tB-x\nnow\n", "line 3: expected a token"),
        ("7\tUrea levels.\tUrea rose.\n", "without their annotations"),
        ("Some prose about vitamin B\n", "not an annotated corpus"),
    ],
)
def test_bad_gold_is_reported(save, text, message):
    with pytest.raises(InputError, match=message):
        read_corpus([save("gold", text)])


@pytest.mark.parametrize(("text", "start"), [("Add urea.\r\nAdd zinc.", 15), ("𝛼-tocopherol or zinc", 16)])
def test_brat_offsets_count_code_points(save, tmp_path, text, start):
    pair = [
        save("a.txt", text),
        save("a.ann", f"T1\tChemical {start} {start + 4}\tzinc\r\nA1\tNegated T1\r\n"),
    ]
    with tarfile.open(tmp_path / "all.tar.gz", "w:gz") as archive:
        for path in pair:
            archive.add(path, path.name)
    for given_ in (pair, pair[:1], pair[1:], [tmp_path], [tmp_path / "all.tar.gz"]):
        [document] = read_corpus(given_)
        assert (document.id, document.text, places(document)) == ("a", text, [(start, start + 4)])
    with pytest.raises(InputError, match=r"a\.ann, line 2: expected"):
        read_corpus([save("a.ann", "\nT1\tChemical x 4\tAdd\n")])


def test_chemdner_by_any_of_its_names(save, tmp_path):
    abstracts, annotations = "7\tUrea levels.\tUrea rose.\n8\tNone.\t\n", "7\tA\t0\t4\tUrea\tTRIVIAL\n"
    pair = [save("dev.abstracts.txt.gz", abstracts), save("dev.annotations.txt", annotations)]
    renamed = [save("b.tsv", annotations.replace("TRIVIAL", "Trivial")), save("a.tsv", abstracts)]
    for given_ in (pair, pair[:1], pair[1:], [tmp_path / "dev"], renamed):
        spans = [document.spans for document in read_corpus(given_)]
        assert spans == [[Span(13, 17, "chemical", subclass="TRIVIAL")], []]
    with pytest.raises(InputError, match="line 2: the abstracts have no document 9"):
        read_corpus([save("dev.annotations.txt", annotations + annotations.replace("7", "9"))])


@pytest.mark.parametrize("separator", ["\t", " ", " NN I-NP "])
@pytest.mark.parametrize("tags", ["B-x I-x B-x O", "B-x E-x S-x O", "I-x I-x B-x O", "B-x L-x U-x O"])
def test_conll_schemes(save, tags, separator):
    rows = [
        token + separator + tag
        for token, tag in zip(["folic", "acid", "zinc", "#"], tags.split(), strict=True)
    ]
    [document] = read_corpus([save("gold", "###MEDLINE:5\n\n" + "\n".join([*rows, "", rows[3]]))])
    assert (document.id, document.text, places(document)) == (
        "5",
        "folic acid zinc #\n#",
        [(0, 10), (11, 15)],
    )


def test_brat_files_stay_in_their_folder_and_replace_nothing(tmp_path):
    names = ["../up", "/root", "..", "", "same", "same", "x" * 999]
    write_brat_folder([Document.plain(name, "text") for name in names], tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert len(read_corpus([tmp_path / "out"])) == len(names)
    with pytest.raises(InputError, match="new or empty"):
        write_brat_folder([], tmp_path / "out")


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("chemdner/development", (3500, 29526)),
        ("bc5cdr/CDR_DevelopmentSet.PubTator.txt.gz", (500, 9591)),
        ("jnlpba/Genia4EReval2.iob2.gz", (404, 8662)),
        ("jnlpba/standoff-test.tar.gz", (404, 8662)),
        ("quaero/dev.tar.gz", (844, 5237)),
        ("abbreviations/Ab3P_bioc_gold.xml.gz", (1250, 2446)),
    ],
)
def test_public_corpora_have_their_published_counts(data, name, counts):
    corpus = read_corpus([data / "corpora" / name])
    assert (len(corpus), sum(len(document.spans) for document in corpus)) == counts


@pytest.mark.parametrize(
    "text",
    [
        "Give L-dopa",
        "1\tL-arginine\n2\tS-nitrosocysteine\n",
        "in blood group O\nor vitamin B\n",
        "<5 mg urea",
        "",
    ],
)
def test_prose_is_not_taken_for_a_corpus(save, text):
    assert [document.text for document in read_texts([str(save("note", text))])] == [text]
