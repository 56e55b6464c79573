"""A language as one value: its word lists, lemmas and lexicon, read from `data/LANG/` on demand."""

import json
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from .translations import FILE_NAME, Concepts, Translations
from .word_lists import CcgWords, WordLists

DATA = Path(__file__).parents[1] / "data"
DEFAULT_CODE = "en"
UNKNOWN_CODE = "und"  # as in ISO 639

Counts = dict[str, dict[str, int]]


class Lexicon(NamedTuple):
    """What the training data says of words, concepts and the roles that they take.

    `roles` and `frames` are keyed by synset, by lemma with part of speech, and by the latter.
    """

    words: Counts  # word > the lemma of its concept, which is English in every language
    roles: Counts  # concept > role
    frames: Counts  # concept > the set of its roles


class Lang:
    """Get one from `load_lang`. There is one of each language, so caches can be keyed by it."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.name = name_of_language(code)
        self.folder = DATA / code

    def __repr__(self) -> str:
        return f"load_lang({self.code!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return load_lang, (self.code,)

    def read(self, name: str) -> Any:
        """The content of `data/LANG/NAME.json`."""
        return json.loads((self.folder / f"{name}.json").read_bytes())

    @cached_property
    def words(self) -> WordLists:
        return WordLists.from_dict(self.read("words"))

    @cached_property
    def ccg_words(self) -> CcgWords:
        """The PMB's symbols are English in every language, so English gives the lists of them."""
        return CcgWords(**load_lang().read("ccg") | self.read("ccg"))

    @cached_property
    def lexicon(self) -> Lexicon:
        data = self.read("lexicon")
        return Lexicon(data["words"], data["roles"], data["frames"])

    @cached_property
    def _translations(self) -> Translations:
        return Translations(self)

    def concepts(self, tokens: Sequence[str]) -> list[Concepts]:
        """For each token, what it can stand for. English spells its concepts, and so has none."""
        return self._translations.of(tokens)

    def is_word(self, word: str) -> bool:
        """Whether the lemmatiser's dictionary has it."""
        from simplemma import is_known

        return is_known(word, self.code, low_memory=True)

    @cached_property
    def spells_concepts(self) -> bool:
        """Whether a word's lemma is its concept's, so that it needs no translation."""
        return not (self.folder / FILE_NAME).exists()

    def lemma(self, word: str) -> str:
        """The word's lemma, in lower case."""
        return _lemma(word, self.code)

    def stems(self, word: str) -> Iterator[str]:
        """The word, and what it would be without each regular ending."""
        yield word
        for ending, replaced in self.words.endings:
            stem = word.removesuffix(ending)
            if stem != word and len(stem) > 1:
                yield stem + replaced
                if stem[-1] == stem[-2]:
                    yield stem[:-1]


@cache
def supported_codes() -> tuple[str, ...]:
    """The languages that have a folder of data, the default first."""
    codes = {path.parent.name for path in DATA.glob("*/words.json")}
    return DEFAULT_CODE, *sorted(codes - {DEFAULT_CODE})


def load_lang(code: str = DEFAULT_CODE) -> Lang:
    """The language of an ISO 639 code. One without data is refused by name."""
    if code not in supported_codes():
        known = ", ".join(f"{name_of_language(one)} ({one})" for one in supported_codes())
        raise InputError(f"there is no support for {name_of_language(code)}, only for {known}")
    return _shared(code)


def code_for_merging(code: str | None) -> str:
    """A user's own labeller may be in a language without data. The merger then uses English's."""
    return code if code and code in supported_codes() else DEFAULT_CODE


def name_of_language(code: str) -> str:
    """The English name, for messages."""
    return _names().get(code, f"the language {code!r}")


_shared = cache(Lang)


@cache
def _names() -> dict[str, str]:
    return json.loads((DATA / "languages.json").read_bytes())["names"]


@lru_cache(maxsize=1 << 15)
def _lemma(word: str, code: str) -> str:
    # Scoring and validation never need the lemmatiser, so they don't pay for its import.
    from simplemma import lemmatize

    return lemmatize(word, lang=code, low_memory=True).lower() if word.strip() else word
