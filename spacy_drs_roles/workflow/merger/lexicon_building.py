"""Building the merger's lexicon from the training splits."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from ... import drs
from ...drs.graph import Graph
from ...files import StrPath, open_output
from ...lang import Lexicon
from ...lang.spelling import plain
from ...merge.lexicon import TOTAL, VERSION, concept_keys, frame_key, role_key
from ...srl.formats import layers
from ...srl.tokens import surface
from ..leakage import Leakage
from ..sources import ENGLISH, LAYER_RELEASES, Sources, pmb5_documents


def build_lexicon(sources: Sources, lang: str = ENGLISH) -> Lexicon:
    """Concepts are English in every language, so the English DRSs serve the others too.

    Their words have a lexicon of translations instead.
    """
    rules = [Leakage.read(sources, code) for code in dict.fromkeys((ENGLISH, lang))]
    words: dict[str, Counter[str]] = defaultdict(Counter)
    # The releases share most of their documents, and each counts once.
    for _, word, concept in set(_anchored_concepts(sources, rules[0])) if lang == ENGLISH else ():
        words[plain(surface(word))][concept.lower()] += 1
    documents = {
        name: sbn
        for name, text, sbn in chain(*(_gold(sources, code) for code in (ENGLISH, lang)))
        if all(leakage.may_learn(name, text) for leakage in rules)
    }
    roles: dict[str, Counter[str]] = defaultdict(Counter)
    frames: dict[str, Counter[str]] = defaultdict(Counter)
    for gold in map(drs.parse, documents.values()):
        for node in () if drs.problems(gold) else Graph(gold.clauses).nodes.values():
            keys = concept_keys(node)
            for key in keys:
                roles[key].update({TOTAL, *(role_key(node, edge) for edge in node.edges)})
            frames[keys[-1]][frame_key(node, node.edges)] += 1
    return Lexicon(*({k: dict(v) for k, v in table.items()} for table in (words, roles, frames)))


def _gold(sources: Sources, lang: str) -> Iterator[tuple[str, str, str]]:
    yield from sources.sbn_documents("train", lang)
    yield from pmb5_documents(sources.pmb5("gold", "train", lang))


def _anchored_concepts(sources: Sources, leakage: Leakage) -> Iterator[tuple[str | None, str, str]]:
    """The document, the word and the concept, for each concept that has a word."""
    for release in LAYER_RELEASES:
        for document in layers.load(sources.layers(release, "train")):
            if leakage.may_learn(document.id, "".join(t.word for t in document.tokens)):
                for token in document.tokens:
                    if token.synset:
                        yield document.id, token.word, layers.split_synset(token.synset)[0]
    for gold in drs.load(sources.clauses("2.2.0", "train")):
        if leakage.may_learn(gold.id, gold.text or ""):
            for clause in gold.clauses:
                if clause.kind is drs.Kind.CONCEPT:
                    yield from ((gold.id, anchor.word, clause.name) for anchor in clause.anchors)


def save_lexicon(lexicon: Lexicon, path: StrPath | None) -> None:
    data = {"version": VERSION, **lexicon._asdict()}
    text = json.dumps(data, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    with open_output(path) as file:
        # An entry a line keeps the file's history readable.
        file.write(text.replace('},"', '},\n"') + "\n")
