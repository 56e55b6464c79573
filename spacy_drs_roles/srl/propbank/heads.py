"""The word of a span that the PMB would give the role to."""

import json
import re
from collections.abc import Sequence
from importlib.resources import files

from ..tokens import is_word
from .trees import ROOT, Tree

WORDS = json.loads(files("spacy_drs_roles").joinpath("data/en/propbank.json").read_bytes())

NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "X", "DET")
_FUNCTION_RELATIONS = ("punct", "case", "mark", "cc", "aux", "det", "cop", "discourse", "expl")
_DAY = re.compile(r"\d\d?(st|nd|rd|th)?")


def syntactic_head(tree: Tree, span: range) -> int:
    """Of the words that depend on one outside the span, the highest content word."""

    def rank(token: int) -> tuple[bool, bool, int, int]:
        depth, above = 0, token
        while (above := tree.governors[above]) != ROOT:
            depth += 1
        relation = tree.relations[token]
        return relation == "punct", relation in _FUNCTION_RELATIONS, depth, -token

    return min((token for token in span if tree.governors[token] not in span), key=rank)


def pmb_head(tree: Tree, span: range) -> int:
    """The word that introduces the referent, or for a clause its main predicate."""
    token = syntactic_head(tree, span)
    while complement := _semantic_complement(tree, token, span):
        token = complement[0]
    if tree.upos[token] not in ("ADJ", "VERB") and (
        copulas := tree.dependents(token, "cop", within=span)
    ):
        return copulas[-1]
    if tree.upos[token] not in NOMINAL:
        return token
    for marker in tree.dependents(token, "case", within=span):
        if tree.lemmas[marker] in WORDS["place_prepositions"]:
            return marker
    for conjunct in reversed(tree.dependents(token, "conj", within=span)):
        for conjunction in tree.dependents(conjunct, "cc", within=span):
            if tree.words[conjunction] == "&" and tree.upos[token] == "PROPN":
                return _last_of_name(tree, conjunct, span)
            if tree.lemmas[conjunction] in ("and", "&") and tree.upos[conjunct] in NOMINAL:
                return conjunction
    return max(_day_and_month(tree, token, span), default=_last_of_name(tree, token, span))


def is_semi_modal(tree: Tree, token: int) -> bool:
    """Whether this is the verb of `have to`, `going to` or the like, which has no concept."""
    return (
        tree.words[token].lower() in WORDS["semi_modals"]
        and tree.lemmas[token + 1 : token + 2] == ["to"]
        and bool(tree.dependents(token, "xcomp"))
        and not (tree.lemmas[token] == "use" and tree.dependents(token, "aux"))
    )


def _of_phrases(tree: Tree, token: int, span: range) -> list[int]:
    """The phrase in `of` that comes straight after the token."""
    return [
        noun
        for noun in tree.dependents(token, "nmod", within=span)
        if token + 1 in tree.dependents(noun, "case") and tree.lemmas[token + 1] == "of"
    ]


def _semantic_complement(tree: Tree, token: int, span: range) -> list[int]:
    if is_semi_modal(tree, token):
        return tree.dependents(token, "xcomp", within=span)
    is_amount = tree.words[token].lower() in WORDS["amounts"]
    return _of_phrases(tree, token, span) if is_amount and not tree.dependents(token, "cop") else []


def _day_and_month(tree: Tree, token: int, span: range) -> list[int]:
    parts = [token, *tree.dependents(token, "nummod", "nmod", "compound", "flat", within=span)]
    words = {part: tree.words[part].lower().rstrip(".") for part in parts}
    months = [part for part in parts if words[part] in WORDS["months"]]
    date = months + [part for part in parts if _DAY.fullmatch(words[part])]
    return date if months and token in date else []


def _last_of_name(tree: Tree, token: int, span: range) -> int:
    """The PMB has one token for `Bank of America`, and its last word stands for it."""
    if tree.upos[token] == "PROPN" and tree.lemmas[token] not in WORDS["offices"]:
        for noun in _of_phrases(tree, token, span):
            if tree.upos[noun] == "PROPN":
                token = noun
    return max([token, *tree.dependents(token, "flat", "fixed", within=span)])


# Penn tags, one letter each: Verb, Modal or `to`, Noun, Adjective, adveRb, Wh-word, Preposition.
_TAG_CLASSES = {"VB": "V", "MD": "M", "TO": "M", "NN": "N", "PR": "N", "CD": "N", "JJ": "A"}
_TAG_CLASSES |= {"RB": "R", "WD": "W", "WP": "W", "WR": "P", "IN": "P", "AU": "V", "EX": "N"}
_HEADS_BY_TAGS = [
    re.compile(pattern)
    for pattern in (
        r"P*[RM]*(?:[VFR]*[VF])(?![N])",  # a clause without a subject
        r"P*[RM]*[VF](?=N)(?<=M.)",
        r"P*W?[^WVF]*?N[^WVF]*?(?:F|MR*V)(?:[R]*V)*",  # one with a subject
        r"[^N]*N(?:[-AVN]*N)?",  # the last noun before a preposition, a comma or a clause
        r".*[AVF]",
    )
]


def head_by_tags(words: Sequence[str], penn_tags: Sequence[str] | None, span: range) -> int:
    """A guess for a sentence without a tree. Without tags too, it is the last word."""
    if penn_tags:
        classes = "".join(_tag_class(penn_tags[token]) for token in span)
        for pattern in _HEADS_BY_TAGS:
            if match := pattern.match(classes):
                return span[match.end() - 1]
    return next((token for token in reversed(span) if is_word(words[token])), span[-1])


def _tag_class(tag: str) -> str:
    if tag in ("VBD", "VBP", "VBZ"):
        return "F"  # finite
    if tag in ("POS", "HYPH", "PRP$"):
        return "-"
    return _TAG_CLASSES.get(tag[:2], ".")
