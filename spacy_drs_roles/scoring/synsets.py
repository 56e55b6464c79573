"""WordNet 3.0 synsets, by which Counter compares concepts."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from ..files import read_lines

TABLE = Path(__file__).parents[1] / "data" / "wordnet" / "synsets.tsv"
_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


@cache
def _rows() -> list[str]:
    # Searching the sorted rows starts several times as fast as building a dictionary of them.
    return TABLE.read_text(encoding="utf-8").splitlines()


@lru_cache(maxsize=1 << 16)
def synset_of(sense: str) -> str:
    """Name the synset of a sense: `automobile.n.01` is `car.n.01`. Unknown senses stay."""
    rows, key = _rows(), sense + "\t"
    place = bisect_left(rows, key)
    return rows[place][len(key) :] if place < len(rows) and rows[place].startswith(key) else sense


def _entries(path: Path) -> Iterator[list[str]]:
    # The indented lines are the licence.
    return (line.split() for _, line in read_lines(path) if not line.startswith(" "))


def build_table(wordnet: Path) -> list[str]:
    """The table's rows, from WordNet's `index.*` and `data.*` files.

    A synset is named after its first word. Senses that are their synset's name need no row.
    """
    rows = []
    for letter, suffix in _PARTS_OF_SPEECH.items():
        senses = {
            (lemma, offset): f"{lemma}.{letter}.{number:02}"
            for lemma, _, count, *rest in _entries(wordnet / f"index.{suffix}")
            for number, offset in enumerate(rest[-int(count) :], 1)
        }
        names = {
            entry[0]: senses[entry[4].lower().partition("(")[0], entry[0]]
            for entry in _entries(wordnet / f"data.{suffix}")
        }
        rows += [f"{sense}\t{names[at]}" for (_, at), sense in senses.items() if sense != names[at]]
    return sorted(rows)
