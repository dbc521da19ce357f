"""The terms for one concept: its subject headings, and the names of it and of its members."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from medline_mm.concepts.forms import uninverted
from medline_mm.concepts.vocabulary.keys import words_key, words_of
from medline_mm.formats.lexicons import entries
from medline_mm.search.catalogue import Catalogue, Member
from medline_mm.search.syntax import OVID
from medline_mm.search.terms import ACTION, HEADING, SUPPLEMENTARY, Term, words_in
from medline_mm.search.texts import Texts
from medline_mm.text.labels import DISEASE

# A short name is used if this share of the run's uses of it, in any case, mean the concept.
USUAL_SHARE = 0.7
MAX_WORDS, MIN_STEM, OFTEN_SEEN = 8, 6, 3
_SOURCES = {"preferred": "name", "seen": "seen in the run", "related": "narrower term"}
_INFLECTION = re.compile(r"(?:e?s|e|al|ic|ed|ing|ous|ia|y|ies|ly|tic|ics|i[sz]ed|i[sz]ation|ate|ated|ation)?")


def heading_terms(members: Sequence[Member], syntax: str) -> Iterator[Term]:
    """The concept's own, and those of the members that exploding it would not reach. Ovid has no [pa]."""
    exploded = {entries.IS_A, entries.MAPPED_TO, *([] if syntax == OVID else [entries.ACTION])}
    actions = {parent for member in members for parent, step in member.parents if step == entries.ACTION}
    in_mesh = {member.identifier for member in members if member.identifier.startswith("MESH:D")}
    for number, member in enumerate(members):
        is_reached = number and any(parent in in_mesh and step in exploded for parent, step in member.parents)
        if member.identifier.startswith("MESH:") and not is_reached:
            source = f"heading {member.identifier}" if not number else f"member's heading {member.identifier}"
            yield Term(member.name, source, HEADING if member.identifier in in_mesh else SUPPLEMENTARY)
            if member.identifier in actions and syntax != OVID:
                yield Term(member.name, source, ACTION)


def name_terms(members: Sequence[Member], catalogue: Catalogue) -> list[Term]:
    """The concept's names and then its members', each by how often the run has it."""
    terms: dict[tuple[str, ...], Term] = {}
    ranks: dict[tuple[str, ...], tuple[bool, bool, bool]] = {}
    for number, member in enumerate(members):
        for text, kind, uses in _names(member, is_member=number > 0):
            owner = f" {'for' if kind == 'seen' else 'of'} {member.name}" if number else ""
            source = _SOURCES.get(kind, kind) + owner
            term = terms.setdefault(words_in(text), Term(text, source))
            term.uses += uses
            rank = (number > 0, not member.identifier.startswith("MESH:D"), kind != "preferred")
            if rank < ranks.setdefault(term.words, rank):
                term.text, term.source, ranks[term.words] = text, source, rank
    _add_cautions(list(terms.values()), members, catalogue)
    return sorted(
        terms.values(), key=lambda term: (ranks[term.words][0], -term.uses, ranks[term.words], term.words)
    )


def _names(member: Member, is_member: bool) -> Iterator[tuple[str, str, int]]:
    """As running text has them. Nobody writes out a member's systematic name, unless the run shows it."""
    for listed, (kind, uses) in sorted(
        member.names.items(), key=lambda item: (item[1][0] != "preferred", item[0])
    ):
        text = listed if uses else uninverted(listed) or listed
        words = words_in(text)
        is_systematic = len(re.findall(r"[0-9]+", text)) > 1 or (
            bool(re.search(r"[(\[]|, ", text)) and kind != "preferred"
        )
        if (
            not words
            or len(words) > MAX_WORDS
            or (not uses and (kind == "formula" or (is_member and is_systematic)))
        ):
            continue
        if kind != "seen" or _resembles(text, member):
            yield text, kind, uses
        else:
            yield text, "loosely linked", uses
        if (
            kind == "preferred"
            and re.fullmatch(r".*[a-z]{3}[^isu]s", text)
            and not text.endswith(("ies", "oses", "betes", "rpes"))
        ):
            yield text[:-1], kind, 0


def _resembles(seen: str, member: Member) -> bool:
    """A disease that was linked by a part of its name, as "renal resistance" may be, finds other things."""
    words = set(words_of(seen, DISEASE))
    listed = [set(words_of(name, DISEASE)) for name, (kind, _) in member.names.items() if kind != "seen"]
    return (
        member.label != DISEASE
        or len(seen.split()) == 1
        or (member.names[seen][1] >= OFTEN_SEEN and not any(words < own for own in listed))
        or any(own and own <= words for own in listed)
    )


def _is_short(term: Term) -> bool:
    letters = "".join(term.words)
    is_acronym = sum(map(str.isupper, term.text)) > 1 and len(letters.removesuffix("s")) <= 4
    is_little_word = len(letters) <= 5 and not term.uses and not term.source.startswith("name")
    return (
        len(letters) <= 3
        or is_acronym
        or is_little_word
        or all(len(word) <= 2 or word.isdigit() for word in term.words)
    )


def _add_cautions(terms: Sequence[Term], members: Sequence[Member], catalogue: Catalogue) -> None:
    identifiers = {member.identifier for member in members}
    doubtful = {term.text.lower() for term in terms if term.uses}
    everywhere, definitions = catalogue.documents_with(doubtful), catalogue.definitions_of(doubtful)
    bags = {words_key(words_of(term.text, DISEASE), DISEASE) for term in terms}
    for term in terms:
        meanings: Counter[bool] = Counter()
        for definition, count in definitions.get(term.text.lower(), ()):
            meanings[words_key(words_of(definition, DISEASE), DISEASE) in bags] += count
        # Definitions are the better evidence, since they do not depend on the model.
        own, total = (
            (meanings[True], meanings.total())
            if meanings
            else (term.uses, everywhere.get(term.text.lower(), 0))
        )
        is_members = term.text.isupper() and term.text not in members[0].names
        if _is_short(term):
            term.is_ambiguous = len("".join(term.words)) < 2 or meanings[True] < meanings[False]
            if own < USUAL_SHARE * total:
                term.caution = f"it means this in {own:,} of its {total:,} uses in the run"
            elif len("".join(term.words)) < 3 or term.uses < 2 or (is_members and not meanings):
                term.caution = "it is short, so it may mean something else"
        elif term.source.startswith("loosely") or (term.source.startswith("seen") and 3 * own < total):
            term.caution = (
                "the run's texts mostly mean something else by it"
                if 3 * own < total
                else "it is rare, and only loosely like the concept's names"
            )
        elif not term.source.startswith("name") and (
            others := catalogue.other_concepts(term.text, identifiers)
        ):
            term.caution = f"it is also the name of {others[0]}"
        term.is_wanted = not term.caution


def truncate(terms: Sequence[Term], texts: Texts | None, most: int) -> list[Term]:
    """New terms that stand for a word's inflections, where few other words start like it."""
    singles = [term for term in terms if term.is_wanted and len(term.words) == 1 and term.words[0].isalpha()]
    listed = {term.words[0] for term in singles}
    stems: dict[str, list[Term]] = defaultdict(list)
    for term in singles:
        word = term.words[0]
        if len(stem := re.sub(r"(?:ies|(?<![isu])s|y)$", "", word)) >= MIN_STEM and word.isascii():
            stems[stem].append(term)
    truncated: list[Term] = []
    for stem, own in stems.items():
        counts = {texts.words[at]: int(texts.counts[at]) for at in texts.starting(stem)} if texts else {}
        inflected = {
            word: count
            for word, count in counts.items()
            if _INFLECTION.fullmatch(word[len(stem) :]) or word in listed
        }
        forms = inflected.keys() | {term.words[0] for term in own}
        is_safe = (
            sum(inflected.values()) >= 0.9 * sum(counts.values()) if counts else len(stem) > MIN_STEM + 1
        )
        if (len(forms) > 2 or (len(forms) > 1 and not counts)) and is_safe and len(truncated) < most:
            truncated.append(
                Term(stem, own[0].source, uses=sum(term.uses for term in own), is_truncated=True)
            )
    return truncated


def other_numbers(terms: Sequence[Term], texts: Texts | None) -> list[Term]:
    """The singulars and plurals that the run's texts have. A proximity search allows no wildcard."""
    known, added = {term.words for term in terms}, []
    for term in terms if texts else ():
        text = term.text
        forms = (text[:-3] + "y", text[:-1]) if text.endswith("s") else (text + "s", text[:-1] + "ies")
        for other in (
            Term(form, term.source) for form in forms if term.is_wanted and len(term.words[-1]) > 3
        ):
            if other.words not in known and texts and len(texts.holding(other)) and not _is_short(other):
                known.add(other.words)
                added.append(other)
    return added
