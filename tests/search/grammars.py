"""PubMed's and Ovid's search syntax, as their help pages describe it. A parse gives (text, field) pairs."""

import re

import pyparsing as pp


def _expression(atom, operators):
    whole = pp.Forward()
    operand = atom | pp.Suppress("(") + whole + pp.Suppress(")")
    # Both engines read mixed operators from left to right, so a bracket may hold only one kind.
    whole <<= pp.Or(operand + pp.ZeroOrMore(pp.Keyword(word).suppress() + operand) for word in operators)
    return whole


def _pubmed_term(tokens):
    text, field = tokens
    words = re.findall(r"[^\W_]+", text)
    assert "*" not in text[:-1], "a wildcard stands at the end"
    assert not text.endswith("*") or (len(words[-1]) >= 4 and ":~" not in field)
    assert field != "tiab" or len(words) == 1, "a phrase must not depend on the phrase index"
    assert field != "tiab:~0" or len(words) > 1, "a proximity search needs two words"
    return [(text, field.partition(":")[0])]


_QUOTED = pp.Regex(r'"[^"\[\]#&|:]+"').set_parse_action(lambda tokens: tokens[0][1:-1])
_TAG = pp.Suppress("[") + pp.one_of("tiab tiab:~0 tt mh pa nm") + pp.Suppress("]")
PUBMED = _expression((_QUOTED + _TAG).set_parse_action(_pubmed_term) | pp.Regex("#[0-9]+"), ["AND", "OR"])

_ASCII = pp.Regex(r'"[A-Za-z0-9 ,()\'+.-]+\*?"').set_parse_action(lambda tokens: tokens[0][1:-1])
_HEADING = (pp.Keyword("exp") + _ASCII + "/").set_parse_action(lambda tokens: [(tokens[1], "mh")])
_SUBSTANCE = (_ASCII + ".nm.").set_parse_action(lambda tokens: [(tokens[0], "nm")])
_WORDS = (
    pp.Suppress("(") + pp.DelimitedList(_ASCII, pp.Keyword("or")) + pp.Regex(r"\)\.(ti,ab|ot|ti,ab,ot)\.")
)
_WORDS.set_parse_action(lambda tokens: [(text, "tiab") for text in tokens[:-1]])
OVID = _expression(_HEADING | _SUBSTANCE | _WORDS | pp.Regex("[0-9]+"), ["and", "or"])


def parsed(query, syntax="pubmed"):
    return list({"pubmed": PUBMED, "ovid": OVID}[syntax].parse_string(query, parse_all=True))
