"""The labelled sets of German, Dutch and Italian, which share a labeller."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from .... import drs
from ....drs import Drs, Release
from ....drs.graph import Graph
from ....lang import Lang, load_lang, wordnet
from ....srl.drs_documents import lay_out
from ....srl.drs_documents.conversion import convert
from ....srl.drs_documents.guessing import needs_word
from ....srl.formats import layers
from ....srl.frames import Labelling
from ...leakage import Leakage
from ...sources import (
    ENGLISH,
    LAYER_RELEASES,
    OTHER_LANGUAGES,
    SPLITS,
    TRANSLATED_LANGUAGES,
    Sources,
)
from ..doubts import with_doubts, without_guesses
from ..pmb import english_gold, first_of_each_text, same_layers
from ..unlabelled import LONG_TEXT, informative_first

_MOST_UNTRANSLATED = 1 / 3  # of a silver document's concepts
_LONGEST_SILVER = 25  # words


class Rules(NamedTuple):
    """The leakage rules of the three languages, and those that English texts pass as well."""

    own: Leakage
    english: Leakage

    @classmethod
    def read(cls, sources: Sources) -> Rules:
        return cls(Leakage.read(sources, OTHER_LANGUAGES[0]), Leakage.read(sources, ENGLISH))

    def may_learn(self, name: str | None, text: str) -> bool:
        return self.own.may_learn(name, text) and self.english.may_learn(None, text)

    def may_learn_english(self, name: str | None, text: str) -> bool:
        return self.own.may_learn(name, text) and self.english.may_learn(name, text)


def layered_documents(sources: Sources, lang: Lang) -> dict[str | None, layers.Document]:
    """The newest layers of each document, of any split."""
    paths = [sources.layers(one, split, lang.code) for one in LAYER_RELEASES for split in SPLITS]
    return {item.id: item for path in paths if path.exists() for item in layers.load(path)}


def gold_drss(sources: Sources, lang: Lang) -> list[Drs]:
    """The newest DRS of each document that is in a training split or in 5.0.0's dev."""
    older = [
        drs.parse(sbn)._replace(id=name, text=text)
        for name, text, sbn in sources.sbn_documents("train", lang.code)
    ]
    dev = drs.load(sources.pmb5("standard", "dev", lang.code, "5.0.0"))
    newest = drs.load(sources.pmb5("gold", "train", lang.code))
    return list({one.id: one for one in (*older, *dev, *newest)}.values())


def translation_pairs(sources: Sources, lang: Lang, rules: Rules) -> Iterator[tuple[str, str]]:
    """English texts with their translations, where both may be learnt from."""
    for pair in sources.translations(lang.code) if lang.code in TRANSLATED_LANGUAGES else ():
        if all(rules.may_learn(None, text) for text in pair):
            yield pair


def parallel_texts(
    sources: Sources, rules: Rules, most_german: int
) -> Iterator[tuple[Lang, list[tuple[str, str]]]]:
    """Each language's pairs of an English text and its translation, the most informative first."""
    from .machine_translation import to_german

    pairs = {
        code: list(translation_pairs(sources, load_lang(code), rules))
        for code in TRANSLATED_LANGUAGES
    }
    english = informative_first(text for found in pairs.values() for text, _ in found)
    ranks = {text: rank for rank, text in enumerate(english)}
    short = [text for text in english if len(text.split()) < LONG_TEXT][:most_german]
    pairs["de"] = [pair for pair in to_german(short) if rules.may_learn(None, pair[1])]
    for code, found in pairs.items():
        yield load_lang(code), sorted(found, key=lambda pair: ranks[pair[0]])


class _Corpus:
    def __init__(self, sources: Sources, lang: Lang, rules: Rules) -> None:
        self.sources = sources
        self.lang = lang
        self.rules = rules
        self.documents = layered_documents(sources, lang)

    def converted(self, drss: Iterable[Drs]) -> Iterator[Labelling]:
        for one in drss:
            if not one.faults:
                yield convert(
                    *lay_out(one, same_layers(one, self.documents), self.lang),
                    self.lang,
                    Release.V4,
                )

    def _allowed(self, drss: Iterable[Drs]) -> Iterator[Drs]:
        return (one for one in drss if one.text and self.rules.may_learn(one.id, one.text))

    def _with_english_drss(self) -> Iterator[Labelling]:
        """Translations of English gold documents, where every role of that DRS finds its words."""
        texts = {name: document.text for name, document in self.documents.items()}
        texts |= {one.id: one.text for one in drs.load(self.sources.silver(self.lang.code))}
        english = drs.load(self.sources.pmb5("gold", "train"))
        english = (one for one in english if self.rules.may_learn_english(one.id, one.text or ""))
        drss = (one._replace(text=texts[one.id]) for one in english if one.id in texts)
        for one in self.converted(self._allowed(drss)):
            if not one.open_predicates and not one.open_heads:
                yield one

    def gold(self) -> Iterator[Labelling]:
        own = self.converted(self._allowed(gold_drss(self.sources, self.lang)))
        for one in first_of_each_text(chain(own, self._with_english_drss())):
            yield with_doubts(one, self.lang)

    def train(self) -> Iterator[Labelling]:
        drss = filter(_is_plausible, self._allowed(drs.load(self.sources.silver(self.lang.code))))
        silver = (with_doubts(without_guesses(one), self.lang) for one in self.converted(drss))
        yield from first_of_each_text(chain(self.gold(), silver))

    def dev(self) -> Iterator[Labelling]:
        drss = drs.load(self.sources.pmb5("standard", "dev", self.lang.code))
        return self.converted(
            one for one in drss if not self.rules.own.test.has(one.id, one.text or "")
        )

    def test(self) -> Iterator[Labelling]:
        drss = drs.load(self.sources.pmb5("standard", "test", self.lang.code))
        return self.converted(one for one in drss if same_layers(one, self.documents))


def _is_plausible(silver: Drs) -> bool:
    """The silver is a parser's. Where it is long or leaves words untranslated, its roles fail."""
    nodes = Graph(silver.clauses).referents.values()
    known = [wordnet.is_sense(node.synset) for node in nodes if needs_word(node)]
    return (
        len((silver.text or "").split()) <= _LONGEST_SILVER
        and known.count(False) <= _MOST_UNTRANSLATED * len(known)
        and not drs.problems(silver)
    )


def held_out_set(sources: Sources, lang: Lang, split: str) -> Iterator[Labelling]:
    corpus = _Corpus(sources, lang, Rules.read(sources))
    return corpus.dev() if split == "dev" else corpus.test()


def other_sets(sources: Sources) -> Iterator[tuple[str, Iterator[Labelling]]]:
    """Each set by its name. `train` has the gold and then the silver."""
    rules = Rules.read(sources)
    english = english_gold(sources, rules.english)
    yield "multilingual-en-train", (one for one in english if rules.may_learn(one.id, one.text))
    for code in OTHER_LANGUAGES:
        corpus = _Corpus(sources, load_lang(code), rules)
        yield f"{code}-gold", corpus.gold()
        yield f"{code}-train", corpus.train()
        yield f"{code}-dev", corpus.dev()
        yield f"{code}-test", corpus.test()
