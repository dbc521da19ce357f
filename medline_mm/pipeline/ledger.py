"""Entering files in a run's list of inputs: each content once, in the order in which it applies."""

from collections.abc import Sequence
from dataclasses import replace

from medline_mm.pipeline.sources import Source
from medline_mm.pipeline.tag_files import Outcome
from medline_mm.sources.medline.inputs import InputFile, file_name, nlm_number, nlm_order
from medline_mm.store.manifest import Input
from medline_mm.support.errors import InputError

_RECORD_COUNTS = ("citations", "with_abstract", "deletions", "articles")


def unread(given: Sequence[Source], known: Sequence[Input]) -> list[Source]:
    """The files that are new, or whose size or time says that they may have changed."""
    seen = {InputFile(entry.location, entry.size, entry.modified_ns) for entry in known}
    return [source for source in given if source.file not in seen]


def renewed(
    known: Sequence[Input], redone: Sequence[Input], outcomes: Sequence[Outcome], stamp: str
) -> list[Input]:
    """The run's inputs, with the new parts of those that were tagged again."""
    tagged = {outcome.md5: outcome for outcome in outcomes if outcome.part}
    renewals = {}
    for entry in redone:
        if not (outcome := tagged.get(entry.md5)):
            errors = (found.error for found in outcomes if found.file.location == entry.location)
            cause = next(errors, "") or "no file that was given has the content that it had"
            raise InputError(f"{entry.location} must be tagged again, but {cause}")
        # Stored citations lack those that were replaced, so the first count of the file's records stays.
        counts = outcome.counts | {
            name: entry.counts[name] for name in _RECORD_COUNTS if name in entry.counts
        }
        renewals[entry.md5] = replace(
            entry, part=outcome.part, counts=counts, annotated_with=stamp, positions=outcome.positions
        )
    return [renewals.get(entry.md5, entry) for entry in known]


def enter(
    known: Sequence[Input], given: Sequence[Source], outcomes: Sequence[Outcome], stamp: str
) -> tuple[list[Input], list[str]]:
    """The run's inputs with the outcomes entered, and a message for each file that could not be."""
    places = {source.file.location: place for place, source in enumerate(given)}
    inputs = {entry.md5: entry for entry in known}
    # One of NLM's files is the same input wherever its mirror has been moved to.
    earlier = {
        file_name(entry.location)
        if nlm_number(entry.location) and entry.location not in places
        else entry.location
        for entry in known
    }
    failures = []
    for outcome in outcomes:
        location, size, modified_ns = outcome.file
        twin = inputs.get(outcome.md5)
        if outcome.error:
            failures.append(outcome.error)
        elif twin and (
            twin.location == location or (location not in earlier and twin.location not in places)
        ):
            if nlm_order(twin.location) == nlm_order(location):
                inputs[twin.md5] = replace(twin, location=location, modified_ns=modified_ns)
        elif location in earlier or (not twin and file_name(location) in earlier):
            failures.append(
                f"{location}: has changed since this run read it; give it a new name to apply it on top, "
                "or use a new --output"
            )
        elif not twin:
            inputs[outcome.md5] = Input(
                location,
                outcome.md5,
                size,
                modified_ns,
                outcome.part,
                outcome.counts,
                stamp,
                outcome.positions,
            )
    entries = list(inputs.values())
    return _in_order(entries[: len(known)], entries[len(known) :], places), failures


def _in_order(known: list[Input], new: list[Input], places: dict[str, int]) -> list[Input]:
    """Known inputs keep their order. A new one goes before the first of them that was given after it."""
    waiting = sorted(new, key=lambda entry: places[entry.location], reverse=True)
    merged = []
    for entry in known:
        while (
            waiting
            and not nlm_number(entry.location)
            and places[waiting[-1].location] < places.get(entry.location, -1)
        ):
            merged.append(waiting.pop())
        merged.append(entry)
    return sorted(merged + waiting[::-1], key=lambda entry: nlm_order(entry.location))
