"""One kind of edit to a text."""

import re
from collections.abc import Callable
from typing import NamedTuple


class Rule(NamedTuple):
    """`replacement` gives the new text for each match of `pattern`.

    `sign` is found in every text that the rule would change. Arrow looks for it in whole columns, so it has
    to be in RE2's syntax as well as Python's, and it should be rare in clean text.
    """

    sign: re.Pattern[str]
    pattern: re.Pattern[str]
    replacement: Callable[[re.Match[str]], str]

    @classmethod
    def of(cls, sign: str, pattern: str, replacement: Callable[[re.Match[str]], str]) -> "Rule":
        return cls(re.compile(sign), re.compile(pattern), replacement)
