"""The names of the reranker's features, group by group. Stored models depend on their order."""

from enum import IntEnum


class Surface(IntEnum):
    """What a candidate looks like, and what touches it."""

    LOG_CHARACTERS = 0
    LOG_TOKENS = 1
    STARTS_UPPER = 2
    ENDS_UPPER = 3
    ENDS_DIGIT = 4
    WORD_BEFORE = 5  # a letter or digit touches its start
    WORD_AFTER = 6
    HYPHEN_BEFORE = 7
    HYPHEN_AFTER = 8
    BRACKETED = 9
    NAME_LISTS = 10  # how many lists of the wanted names have it
    IN_OTHER_LIST = 11


class GroupSum(IntEnum):
    """Sums over the occurrences of one name in one text. One is free if no longer name covers it."""

    SIZE = 0
    TOTAL = 1  # of their probabilities
    HIGHEST = 2
    FREE = 3
    FREE_LOGITS = 4


class Agreement(IntEnum):
    """How likely the same name is elsewhere in the text, and how full of names the text is."""

    IS_REPEATED = 0
    LOG_COUNT = 1
    MEAN = 2
    MEAN_WHERE_FREE = 3
    HIGHEST = 4
    MEAN_LOGIT_WHERE_FREE = 5
    TEXT_DENSITY = 6
    SENTENCE_DENSITY = 7


class Abbreviation(IntEnum):
    """What a definition in the text says. Cover is the probability that tokens lie in any name."""

    IS_SHORT_FORM = 0
    LONG_FORM_HERE = 1  # the probability of the long form where it is defined
    LONG_FORM_MEAN = 2
    LONG_FORM_COVER = 3
    LAST_WORD_COVER = 4
    LAST_WORD_LOGIT = 5
    IS_LONG_FORM = 6
    SHORT_FORM_MEAN = 7
    STARTS_SHORT_FORM = 8  # this very occurrence is the one in the definition


class Kind(IntEnum):
    """What speaks for a candidate's label, and what for its rivals, which are the other labels."""

    OWN_LISTS = 0  # a list of this label's names has it
    RIVAL_LISTS = 1
    NAME_SHARE = 2  # of the probability that this name has in the text, under any label
    NAME_TOTAL = 3
    FIRST_TOKEN = 4  # how likely the text's other names that start with the same token are to have this label
    LAST_TOKEN = 5
    TEXT_SHARE = 6  # of all the names in the text
    HAS_DEFINITION = 7
    DEFINITION_OWN = 8  # the probability that its long form ends with a name of this label
    DEFINITION_RIVAL = 9
    ACRONYM_OWN = 10  # for a long form, the mean probability of its acronym under this label
    ACRONYM_RIVAL = 11
