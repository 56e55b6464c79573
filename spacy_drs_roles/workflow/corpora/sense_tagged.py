"""Sentences with gold WordNet senses and no roles: SemCor, and WordNet's own examples."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

from ...files import files_in
from ...lang import wordnet
from ...srl.formats.layers import split_synset
from ...srl.frames import Labelling
from ...srl.propbank.columns import unescape
from ...srl.tokens import find_offsets, is_word
from .prose import detokenise

_TOKEN = re.compile(r"\w+(?=n't\b)|n't|'\w{1,2}\b|\w+(?:[-.,]\w+)*|\S")
# The PMB gives these a general concept, such as time.n.08, or none, or has its own use of senses.
_SUPERSENSES_LEFT_OPEN = ("23", "28")  # nouns of quantity and of time
_LEMMAS_LEFT_OPEN = {
    *("be", "all", "another", "any", "both", "each", "every", "few", "less", "many", "more"),
    *("most", "much", "no", "only", "other", "several", "some", "such"),
}


def semcor(folder: Path) -> Iterator[Labelling]:
    for path in (path for path in files_in(folder) if path.suffix == ".xml"):
        for sentence in ElementTree.parse(path).iter("s"):
            words: list[str] = []
            concepts: list[str | None] = []
            for element in sentence:
                parts = [unescape(part) for part in (element.text or "").split("_") if part]
                concepts += _spread(_semcor_concept(element), parts)
                words += parts
            if any(concepts):
                name = f"{path.stem}-{sentence.get('snum')}"
                yield _labelling(name, detokenise(words), words, concepts)


def _semcor_concept(element: ElementTree.Element) -> str | None:
    lemma, number, key = (element.get(name, "") for name in ("lemma", "wnsn", "lexsn"))
    if not (number.isdigit() and key) or element.get("pos", "").startswith(("NNP", "CD")):
        return None
    sense = wordnet.sense(f"{lemma}.{wordnet.SENSE_KEY_TYPES[key[0]]}.{int(number):02}")
    if not sense or lemma in _LEMMAS_LEFT_OPEN or sense.supersense in _SUPERSENSES_LEFT_OPEN:
        return None
    is_name = sense.pos == "n" and (element.text or "").istitle()
    is_small_adverb = sense.pos == "r" and not lemma.endswith("ly")
    is_numeral = sense.pos == "a" and ("cardinal" in key or "ordinal" in key)
    is_nationality = sense.pos == "a" and (element.text or "").istitle()
    return None if is_name or is_small_adverb or is_numeral or is_nationality else sense.name


def _spread(concept: str | None, words: Sequence[str]) -> list[str | None]:
    """A phrasal verb's concept is on its first word, and a compound's on its last."""
    if not concept:
        return [None if is_word(word) else "" for word in words]
    rest: list[str | None] = [""] * (len(words) - 1)
    return [concept, *rest] if ".v." in concept else [*rest, concept]


def wordnet_examples(folder: Path) -> Iterator[Labelling]:
    """The examples of verbs and adjectives in which just one word can be of their synset."""
    for pos in "va":
        suffix = wordnet.PARTS_OF_SPEECH[pos]
        names: dict[str, dict[str, str]] = {}
        for lemma, _, size, *fields in wordnet.entries(folder / f"index.{suffix}"):
            for number, offset in enumerate(fields[-int(size) :], 1):
                if lemma not in _LEMMAS_LEFT_OPEN:
                    names.setdefault(offset, {})[lemma] = f"{lemma}.{pos}.{number:02}"
        for offset, *fields in wordnet.entries(folder / f"data.{suffix}"):
            for number, text in enumerate(re.findall(r'"([^"]+)"', " ".join(fields))):
                words = _TOKEN.findall(text)
                if concepts := _find_sense(words, names.get(offset, {}), pos):
                    yield _labelling(f"{pos}{offset}-{number}", text, words, concepts)


def _find_sense(words: list[str], names: dict[str, str], pos: str) -> list[str | None] | None:
    found = []
    for start, word in enumerate(words):
        for lemma in (*wordnet.lemmas(word, pos), word.lower()):
            for end in range(min(start + 3, len(words)), start, -1):
                phrase = "_".join([lemma, *words[start + 1 : end]])
                if phrase in names:
                    found.append((start, end, names[phrase]))
    if len({start for start, _, _ in found}) != 1:
        return None
    start, end, name = found[0]
    before, after = _spread(None, words[:start]), _spread(None, words[end:])
    return before + _spread(name, words[start:end]) + after


def _labelling(name: str, text: str, words: list[str], concepts: list[str | None]) -> Labelling:
    pairs = [split_synset(concept) if concept else (concept, concept) for concept in concepts]
    tags = {"concept": [pair[0] for pair in pairs], "sense": [pair[1] for pair in pairs]}
    offsets, everything = find_offsets(text, words), list(range(len(words)))
    return Labelling(text, words, offsets, id=name, tags=tags, open_predicates=everything)
