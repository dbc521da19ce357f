"""Which of a corpus's labels a model is scored on."""

from collections import Counter
from collections.abc import Collection, Sequence

from medline_mm.support.errors import InputError
from medline_mm.support.progress import note
from medline_mm.text.document import Document, Span
from medline_mm.text.labels import spelled_as


def keep_scored_labels(
    documents: Sequence[Document], model_labels: Sequence[str], gold_labels: Collection[str] = ()
) -> list[Document]:
    """The documents with the model's spelling of each label, and without the spans that it has no label for.

    `gold_labels` names the labels that stand for a model's only one. What is left out is said on stderr.
    """
    present = Counter(span.label for document in documents for span in document.spans)
    meanings = _chosen(present, model_labels, gold_labels) if gold_labels else _matched(present, model_labels)
    left_out = Counter({label: count for label, count in present.items() if label not in meanings})
    if present and not meanings:
        advice = "; name those that count with --gold-label" if len(model_labels) == 1 else ""
        raise InputError(
            f"the model finds {', '.join(model_labels)}, but the gold has {_listed(present)}{advice}"
        )
    if left_out:
        note(f"Gold spans left out, as the model finds only {', '.join(model_labels)}: {_listed(left_out)}")
    return [
        document.with_spans(
            _renamed(span, meanings[span.label]) for span in document.spans if span.label in meanings
        )
        for document in documents
    ]


def _matched(present: Collection[str], model_labels: Sequence[str]) -> dict[str, str]:
    meanings = {label: spelled_as(label, model_labels) for label in present}
    return {label: meaning for label, meaning in meanings.items() if meaning in model_labels}


def _chosen(
    present: Counter[str], model_labels: Sequence[str], gold_labels: Collection[str]
) -> dict[str, str]:
    if len(model_labels) > 1:
        raise InputError(
            f"--gold-label is for a model with one label, and this has {', '.join(model_labels)}"
        )
    wanted = {label.lower() for label in gold_labels}
    if unknown := wanted - {label.lower() for label in present}:
        raise InputError(f"the gold has no label {min(unknown)!r}; it has {_listed(present) or 'none'}")
    return {label: model_labels[0] for label in present if label.lower() in wanted}


def _renamed(span: Span, label: str) -> Span:
    return span if span.label == label else span._replace(label=label, subclass=span.subclass or span.label)


def _listed(labels: Counter[str]) -> str:
    return ", ".join(f"{label} ({count:,})" for label, count in labels.most_common())
