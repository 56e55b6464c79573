"""Finding a DRS's document in a layer file: by its id, its text, or else its concepts."""

from collections import Counter
from difflib import SequenceMatcher
from functools import cached_property

from ...drs import Drs, Kind, is_constant
from ...drs.graph import PARTICIPANTS, Graph
from ...drs.model import unquote
from ...errors import InputError
from ...files import StrPath
from ...lang.spelling import fingerprint
from ..formats import layers
from .constants import DATE_TAGS
from .lookup import symbol

MIN_ORDER = 0.7

_MOBILE = ("past", "not")  # the DRS need not have these where the text has them
_RARE_TERMS = 3
_CANDIDATES = 30
_NAME_TAGS = ("PER", "GPE", "GPO", "GEO", "ORG", "ART", "HAP", "NTH")
_VALUE_TAGS = ("QUC", "QUV", "LIT", "SCO", "ORD", *DATE_TAGS.values())
_VAGUE = ("person", "entity", "male", "female", "location", "measure", "quantity", "more", "most")


class LayerSearch:
    def __init__(self, path: StrPath) -> None:
        self.path = path
        self.documents = list(layers.load(path))
        if not self.documents:
            raise InputError("there is no document in this layer file", path)
        self._by_id = {document.id: document for document in self.documents}

    def find(self, drs: Drs) -> layers.Document | None:
        if drs.id:
            return self._by_id.get(drs.id)
        return self._by_text.get(fingerprint(drs.text)) if drs.text else self._by_concepts(drs)

    @cached_property
    def _by_text(self) -> dict[str, layers.Document]:
        return {
            fingerprint("".join(token.word for token in document.tokens)): document
            for document in self.documents
        }

    @cached_property
    def _terms(self) -> list[list[str]]:
        return [_layer_terms(document) for document in self.documents]

    @cached_property
    def _by_term(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for number, terms in enumerate(self._terms):
            for term in set(terms):
                index.setdefault(term, []).append(number)
        return index

    def _by_concepts(self, drs: Drs) -> layers.Document | None:
        """The one document that has the same concepts, in the most similar order."""
        terms = _drs_terms(drs)
        holders = sorted(filter(None, map(self._by_term.get, sorted(set(terms)))), key=len)
        votes = Counter(number for numbers in holders[:_RARE_TERMS] for number in numbers)
        ranking = sorted(
            (_similarity(terms, self._terms[number]), number)
            for number, _ in votes.most_common(_CANDIDATES)
        )
        if not ranking or ranking[-1][0] < (True, MIN_ORDER):
            return None
        is_tie = len(ranking) > 1 and ranking[-1][0] == ranking[-2][0]
        return None if is_tie else self.documents[ranking[-1][1]]


def _similarity(first: list[str], second: list[str]) -> tuple[bool, float]:
    """Whether the terms are the same, and how much of their order is."""
    if set(first) != set(second):
        return False, 0
    one, other = [
        [term for term in dict.fromkeys(terms) if term not in _MOBILE] for terms in (first, second)
    ]
    return True, SequenceMatcher(None, one, other).ratio()


def _drs_terms(drs: Drs) -> list[str]:
    terms = []
    known = Graph(drs.clauses).referents
    for clause in drs.clauses:
        if clause.kind is Kind.CONCEPT:
            referent = known[clause.args[-1]]
            is_named = referent.constant("Name") not in (None, "?")
            if not is_named and not referent.is_time and referent.concept not in _VAGUE:
                terms.append(referent.synset)
            elif not is_named and referent.concept in ("male", "female"):
                terms.append(referent.concept)
        elif clause.name == "NEGATION":
            terms.append("not")
        elif clause.args and is_constant(clause.args[-1]):
            value = unquote(clause.args[-1])
            if value == "now":
                terms += ["past"] * (clause.name == "TPR")
            elif value != "?" and clause.name not in ("Value", "Unit"):
                terms.append(symbol(value)[1])
    return terms


def _layer_terms(document: layers.Document) -> list[str]:
    terms = []
    for token in document.tokens:
        lemma = layers.split_synset(token.synset)[0]
        if token.semtag in _NAME_TAGS + _VALUE_TAGS or token.symbol in (
            *PARTICIPANTS.values(),
            "male",
            "female",
        ):
            terms += [symbol(token.symbol)[1]] * (token.symbol != "?")
        elif lemma and lemma not in (*_VAGUE, "time"):
            terms.append(token.synset)
        if token.semtag in ("PST", "EPS", "EXT", "PFT"):
            terms.append("past")
        if token.semtag in ("NOT", "AND"):
            terms.append("not")
    return terms
