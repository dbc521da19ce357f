"""The words that give a claim its sign, or that deny or doubt it."""

from enum import IntEnum
from functools import cache

import numpy as np

from medline_mm.sequence.hashing.table import KeyTable, text_hash


class Cue(IntEnum):
    NONE = 0
    RAISES = 1
    LOWERS = 2
    CAUSES = 3
    TREATS = 4
    LOSS = 5
    RELATES = 6
    BINDS = 7
    COMBINES = 8
    COMPARES = 9
    HARM = 10
    FOLLOWS = 11
    AGENT = 12
    DENIAL = 13
    DOUBT = 14
    QUESTION = 15
    TURN = 16
    PAUSE = 17


# A stem that ends in a hyphen takes each of the `_ENDINGS`.
_WORDS = {
    Cue.RAISES: """increas- enhanc- elevat- rais- stimulat- activat- upregulat- up promot- potentiat- augment-
        accelerat- facilitat- exacerbat- aggravat- worsen- higher high rise rose agonist overexpress- boost-
        sensitiz- amplif- greater excess-""",
    Cue.LOWERS: """decreas- reduc- reduction inhibit- inhibition suppress- lower- attenuat- block- blockade
        downregulat- down abolish- abrogat- diminish- impair- repress- antagoni- antagoniz- antagonist
        antagonism
        low fell fall declin- blunt- revers- reversal counteract- inactivat- negatively inverse- less anti""",
    Cue.CAUSES: """caus- induc- induction produc- provok- trigger- elicit- evok- develop- due result- lead-
        led
        precipitat- secondary predispos- responsible""",
    Cue.TREATS: """treat- therapy therapeutic prevent- protect- ameliorat- alleviat- improv- reliev- relief
        efficacy effective- efficacious against prophylaxis prophylactic mitigat- rescu- restor- manag-
        resolv-
        benefit beneficial respond- remission neuroprotective cardioprotective cur-""",
    Cue.LOSS: """knockdown knockout silenc- deficien- deficiency deficient delet- deplet- loss lacking null
        ablat-
        sirna shrna withdrawal discontinu- discontinuation cessation absence disrupt-""",
    Cue.RELATES: (
        "associat- correlat- link- relat- involv- implicat- mediat- regulat- modulat- role risk depend-"
    ),
    Cue.BINDS: "bind- bound interact- complex affinity ligand",
    Cue.COMBINES: "combin- combination plus coadminist- concomitant- concurrent- together synergistic-",
    Cue.COMPARES: "compar- comparison versus vs than superior inferior similar",
    Cue.HARM: (
        "adverse toxic toxicity toxicities side complication overdose poisoning intoxication abuse exposure"
    ),
    Cue.FOLLOWS: "after following during receiv- taking",
    Cue.AGENT: "by",
    Cue.DENIAL: (
        "not no neither nor never none cannot failed fail unable ineffective unaffected unchanged unrelated"
    ),
    Cue.DOUBT: "may might could possibly perhaps hypothesized hypothesised hypothesize speculate",
    Cue.QUESTION: "whether if ? unclear unknown",
    Cue.TURN: "but whereas while however although though ;",
    Cue.PAUSE: ",",
}
_ENDINGS = ("", "e", "es", "ed", "ing", "ion", "ation", "ment", "ive", "or", "ory", "er", "ly", "ely", "ent")


def word_key(word: str) -> int:
    """The key of the token that is this lower-case word, in the singular or the plural."""
    return text_hash(word.removesuffix("s") if len(word) > 3 else word) & 0xFFFFFFFF


@cache
def cue_table() -> KeyTable:
    cues = {
        word_key(word.removesuffix("-") + ending): cue
        for cue, words in _WORDS.items()
        for word in words.split()
        for ending in (_ENDINGS if word.endswith("-") else [""])
    }
    return KeyTable.of(np.array(list(cues)), np.array(list(cues.values())))
