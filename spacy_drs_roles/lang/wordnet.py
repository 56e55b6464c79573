"""WordNet 3.0, from which the PMB takes its concepts in every language."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ..files import read_lines

FOLDER = Path(__file__).parents[1] / "data" / "wordnet"
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

# The endings that WordNet's own lemmatiser takes off, and what it puts in their place.
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_REWRITES = {  # by the last letter
    pos: {
        letter: [rule.split(":") for rule in rules.split() if f"{letter}:" in rule]
        for letter in set(rules)
    }
    for pos, rules in _ENDINGS.items()
}
SENSE_KEY_TYPES = dict(zip("12345", "nvara", strict=True))  # by a key's first digit


class Sense(NamedTuple):
    name: str  # as the PMB writes it: give_up.v.01
    pos: str
    number: int
    synset: str  # a short key
    supersense: str  # the number of its lexicographer's file
    hypernym: str  # a synset, or ""
    frequency: int  # in WordNet's sense-tagged texts


@cache
def _table(name: str) -> dict[str, str]:
    cells = (FOLDER / name).read_text(encoding="utf-8").replace("\t", "\n").splitlines()
    return dict(zip(cells[::2], cells[1::2], strict=True))


def is_lemma(lemma: str) -> bool:
    return lemma in _table("senses.tsv")


@lru_cache(maxsize=1 << 12)
def senses(lemma: str) -> tuple[Sense, ...]:
    """The senses of a lemma such as `give_up`, in all parts of speech."""
    found = []
    numbers: dict[str, int] = defaultdict(int)
    for entry in _table("senses.tsv").get(lemma, "").split():
        synset, supersense, hypernym, frequency = entry.split(",")
        pos = synset[0]
        numbers[pos] += 1
        name = f"{lemma}.{pos}.{numbers[pos]:02}"
        found.append(
            Sense(name, pos, numbers[pos], synset, supersense, hypernym, int(frequency or 0))
        )
    return tuple(found)


@lru_cache(maxsize=1 << 15)
def sense(name: str) -> Sense | None:
    return next((one for one in senses(name.rsplit(".", 2)[0]) if one.name == name), None)


def is_sense(name: str) -> bool:
    return sense(name) is not None


@cache
def _synonyms() -> list[str]:
    # The scorer needs only these. Searching sorted rows starts sooner than building a dictionary.
    return (FOLDER / "synsets.tsv").read_text(encoding="utf-8").splitlines()


@lru_cache(maxsize=1 << 16)
def synset(name: str) -> str:
    """Name the synset of a sense: `automobile.n.01` is `car.n.01`. Unknown senses stay."""
    rows, key = _synonyms(), name + "\t"
    place = bisect_left(rows, key)
    return rows[place][len(key) :] if place < len(rows) and rows[place].startswith(key) else name


def readings(word: str) -> list[tuple[str, str]]:
    """Each lemma, with its part of speech, of which `word` can be a form."""
    word = word.lower().replace(" ", "_")
    known, irregular = _table("senses.tsv"), _table("irregular.tsv")
    found = []
    for pos, rewrites in _REWRITES.items():
        forms = [word, *irregular.get(f"{word}.{pos}", "").split()]
        for old, new in rewrites.get(word[-1:], ()):
            if word.endswith(old):
                forms.append(word.removesuffix(old) + new)
        for form in forms:
            # Each of a lemma's entries starts with its part of speech.
            if form in known and f" {pos}" in f" {known[form]}" and (form, pos) not in found:
                found.append((form, pos))
    return found


def lemmas(word: str, pos: str) -> list[str]:
    return [lemma for lemma, found in readings(word) if found == pos]


def entries(path: Path) -> Iterator[list[str]]:
    """The fields of each line of one of WordNet's files, less the indented licence."""
    return (line.split() for _, line in read_lines(path) if not line.startswith(" "))


def build_tables(wordnet: Path) -> dict[str, list[str]]:
    """The rows of the tables of senses and forms, by file name, from WordNet's own files."""
    frequencies = {}
    for key, number, count in entries(wordnet / "cntlist.rev"):
        lemma, _, rest = key.partition("%")
        frequencies[lemma, SENSE_KEY_TYPES[rest[0]], int(number)] = count
    described: dict[str, list[str]] = defaultdict(list)
    irregular: dict[str, list[str]] = defaultdict(list)
    for pos, suffix in PARTS_OF_SPEECH.items():
        data = {entry[0]: entry for entry in entries(wordnet / f"data.{suffix}")}
        keys = {offset: f"{pos}{i:x}" for i, offset in enumerate(data)}
        for lemma, _, size, *fields in entries(wordnet / f"index.{suffix}"):
            for rank, offset in enumerate(fields[-int(size) :], 1):
                entry = data[offset]
                pointers = entry[: entry.index("|")]
                # An adjective has no hypernym, so the head of its cluster stands in.
                marks = ("&",) if entry[2] == "s" else ("@", "@i")
                above = [keys[pointers[i + 1]] for i, mark in enumerate(pointers) if mark in marks]
                frequency = frequencies.get((lemma, pos, rank), "")
                described[lemma].append(
                    f"{keys[offset]},{int(entry[1])},{''.join(above[:1])},{frequency}"
                )
        for form, *bases in entries(wordnet / f"{suffix}.exc"):
            irregular[f"{form}.{pos}"] += bases
    return {
        name: [f"{key}\t{' '.join(values)}" for key, values in sorted(table.items())]
        for name, table in (("senses.tsv", described), ("irregular.tsv", irregular))
    }


def build_synonyms(wordnet: Path) -> list[str]:
    """The rows of `synsets.tsv`, from WordNet's `index.*` and `data.*` files.

    A synset is named after its first word. Senses that are their synset's name need no row.
    """
    rows = []
    for letter, suffix in PARTS_OF_SPEECH.items():
        senses = {
            (lemma, offset): f"{lemma}.{letter}.{number:02}"
            for lemma, _, count, *rest in entries(wordnet / f"index.{suffix}")
            for number, offset in enumerate(rest[-int(count) :], 1)
        }
        names = {
            entry[0]: senses[entry[4].lower().partition("(")[0], entry[0]]
            for entry in entries(wordnet / f"data.{suffix}")
        }
        rows += [f"{sense}\t{names[at]}" for (_, at), sense in senses.items() if sense != names[at]]
    return sorted(rows)
