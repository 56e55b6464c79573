"""Scores on real prose, against PropBank's gold for the English Web Treebank."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from ..scoring.counts import Counts, total
from ..srl.frames import Argument, Labelling
from ..srl.propbank import MODAL, without_punctuation
from ..srl.tokens import retokenise

LONG_SENTENCE = 30  # a sentence with more tokens is long

_CORE = re.compile(r"ARG[0-4]")


class ProseScores(NamedTuple):
    found: Counts  # ARG0 to ARG4, by a head inside them
    found_long: Counts  # the same, in long sentences
    span: Counts  # the same, by their exact spans
    labelled: Counts  # every argument, by label and exact span: for PropBank's labels only
    negated: Counts
    modal: Counts
    lemmas: Counts  # verbs whose concept has the right lemma, that have a concept, and in all


def score_prose(pairs: Iterable[tuple[Labelling, Labelling]]) -> ProseScores:
    """Score (predicted, gold) sentences of the same texts, on the gold's verbs but `be`."""
    verbs = [scores for predicted, gold in pairs for scores in _score_verbs(predicted, gold)]
    return ProseScores(*(total(verb[i] for verb in verbs) for i in range(len(ProseScores._fields))))


def _score_verbs(predicted: Labelling, gold: Labelling) -> Iterator[ProseScores]:
    if predicted.tokens != gold.tokens:  # a Doc has tokens for extra spaces
        predicted = retokenise(predicted, gold.tokens, gold.offsets)
    frames = dict(predicted.frames)
    for verb, answers in gold.frames:
        if gold.tags["upos"][verb] != "VERB" or gold.tags["lemma"][verb] == "be":
            continue
        guesses = [_trimmed(argument, gold.tokens) for argument in frames.get(verb, ())]
        found = _core_arguments(guesses, answers, _has_head)
        modal = predicted.modals.get(verb)
        modals = [range(one.start, one.end) for one in answers if one.role == MODAL]
        yield ProseScores(
            found,
            found if len(gold.tokens) > LONG_SENTENCE else Counts(),
            _core_arguments(guesses, answers, _has_span),
            _compare(_labelled_spans(guesses), _labelled_spans(answers)),
            _compare({verb} & {*predicted.negated}, {verb} & {*gold.negated}),
            Counts(any(modal in one for one in modals), modal is not None, bool(modals)),
            _lemma(predicted, gold, verb),
        )


def _trimmed(argument: Argument, words: Sequence[str]) -> Argument:
    span = without_punctuation(range(argument.start, argument.end), words)
    return argument._replace(start=span.start, end=span.stop)


def _whole(role: str) -> str:
    return role.removeprefix("R-").removeprefix("C-")


def _has_head(answer: Argument, guess: Argument) -> bool:
    return answer.start <= guess.head < answer.end


def _has_span(answer: Argument, guess: Argument) -> bool:
    return (answer.start, answer.end) == (guess.start, guess.end)


def _core_arguments(
    guesses: Sequence[Argument],
    answers: Sequence[Argument],
    finds: Callable[[Argument, Argument], bool],
) -> Counts:
    """A guess that finds a modifier, or an argument that is already found, does not count."""
    hits = [{_whole(one.role) for one in answers if finds(one, guess)} for guess in guesses]
    wanted = {role for one in answers if _CORE.fullmatch(role := _whole(one.role))}
    found = len(wanted & set().union(*hits))
    return Counts(found, found + hits.count(set()), len(wanted))


def _labelled_spans(arguments: Iterable[Argument]) -> set[object]:
    return {(one.role, one.start, one.end) for one in arguments if one.role == _whole(one.role)}


def _compare(guesses: Set[object], answers: Set[object]) -> Counts:
    return Counts(len(guesses & answers), len(guesses), len(answers))


def _lemma(predicted: Labelling, gold: Labelling, verb: int) -> Counts:
    """`give_up` has the lemma of `gave`, and a participle may be an adjective of its own."""
    if gold.tags["concept"][verb] == "" or "concept" not in predicted.tags:
        return Counts()  # the verb of "have to" has no concept
    concept = predicted.tags["concept"][verb] or ""
    is_adjective = (predicted.tags["sense"][verb] or "").startswith("a")
    lemmas = [gold.tags["lemma"][verb], *[gold.tokens[verb].lower()] * is_adjective]
    return Counts(concept.partition("_")[0] in lemmas, bool(concept), 1)
