"""A mention's `name`: its text with plain white space, hyphens and apostrophes, and composed accents."""

import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

# Everything that `str.isspace` accepts, and the zero-width spaces.
SPACES = (
    "\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000\u200b\ufeff"
)
HYPHENS = "\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\ufe58\ufe63\uff0d"

_SPACES, _SIGNS = re.compile(f"[{SPACES}]+"), str.maketrans(HYPHENS + "’", "-" * len(HYPHENS) + "'")


def plain_name(text: str) -> str:
    return unicodedata.normalize("NFC", _SPACES.sub(" ", text).translate(_SIGNS))


def plain_names(texts: pa.Array | pa.ChunkedArray) -> pa.Array:
    """`plain_name` for a column. Names repeat, so each distinct one is looked at once."""
    encoded = (texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts).dictionary_encode()
    names = encoded.dictionary
    is_unusual = pc.match_substring_regex(names, "[^ -~]|  ")
    plain = pa.array(map(plain_name, names.filter(is_unusual).to_pylist()), names.type)
    return pc.replace_with_mask(names, is_unusual, plain).take(encoded.indices)
