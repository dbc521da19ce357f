"""Word lists that people edit: one word a line, and comments from "#"."""

from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, open_text


def read_word_list(location: Location) -> list[str]:
    words = []
    with open_text(location) as lines:
        for number, line in enumerate(lines, 1):
            # A column saved from a spreadsheet has quotes and separators around its words.
            entry = line.partition("#")[0].strip().strip(',;"\t ')
            if len(entry.split()) > 1:
                raise InputError(
                    f"{location}, line {number}: {entry[:60]!r} is not one word; give one a line"
                )
            if entry:
                words.append(entry)
    return words
