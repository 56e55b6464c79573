"""The baseline on real prose: a dependency parser's arguments, completed by rules."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Doc, Token

from ..srl.frames import ANY_ROLE, Argument, Frame, Labelling

_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass"}
_COMPLEMENTS = {"acomp", "agent", "attr", "ccomp", "dative", "dobj", "oprd", "prep", "xcomp"}


def read_off(doc: Doc, sentence: Labelling) -> Labelling:
    """Unlabelled frames from a parse of the sentence's tokens."""
    result = replace(sentence, frames=[], tags={}, negated=[], modals={})
    for token in doc:
        result.frames.append(Frame(token.i, tuple(_arguments(token))))
        for child in token.children:
            if child.dep_ == "neg":
                result.negated.append(token.i)
            elif child.tag_ == "MD":
                result.modals[token.i] = child.i
    result.tags["concept"] = [token.lemma_.lower() for token in doc]
    result.tags["sense"] = [None] * len(doc)
    return result


def _arguments(verb: Token) -> Iterator[Argument]:
    heads = [child for child in verb.children if child.dep_ in _SUBJECTS | _COMPLEMENTS]
    if not any(head.dep_ in _SUBJECTS for head in heads):
        heads += _understood_subject(verb)
    for head in heads:
        start, end = head.left_edge.i, head.right_edge.i + 1
        # The noun that a participle modifies does not reach over it.
        if head.i < verb.i < end:
            end = max(verb.left_edge.i, head.i + 1)
        elif start <= verb.i < head.i:
            start = min(verb.right_edge.i + 1, head.i)
        yield Argument(ANY_ROLE, head.i, start, end)


def _understood_subject(verb: Token) -> list[Token]:
    """The subject that a verb inherits in coordination, in control, or as a participle."""
    while verb.dep_ in ("conj", "xcomp", "advcl"):
        controllers = _SUBJECTS | {"dobj"} if verb.dep_ == "xcomp" else _SUBJECTS
        verb = verb.head
        if found := [child for child in verb.children if child.dep_ in controllers]:
            return found[-1:]
    return [verb.head] if verb.dep_ in ("acl", "amod", "relcl") else []
