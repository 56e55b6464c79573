"""The table of scores on real prose."""

from collections.abc import Sequence

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import DrsRolesError
from ..pipeline.loading import label_tokens
from ..srl.frames import PROPBANK, Labelling
from ..viz.tables import Table, percent
from .parser_baseline import read_off
from .prose_scores import LONG_SENTENCE, ProseScores, score_prose

PARSER = "en_core_web_sm"


def labeller_row(name: str, nlp: Language, gold: Sequence[Labelling]) -> list[str]:
    """Only *labelled* is scored on PropBank's labels. It leaves the pipeline writing those."""
    scores = score_prose(zip(label_tokens(nlp, gold), gold, strict=True))
    for pipe, factory in nlp.pipe_factories.items():
        if factory == "drs_srl":
            nlp.get_pipe(pipe).label_set = PROPBANK  # type: ignore[attr-defined]
    try:
        labelled = score_prose(zip(label_tokens(nlp, gold), gold, strict=True)).labelled
    except DrsRolesError:  # it has not learnt them
        return _row(name, scores)
    return _row(name, scores._replace(labelled=labelled))


def parser_row(gold: Sequence[Labelling]) -> list[str] | None:
    """`None` if the parser is not installed."""
    if not spacy.util.is_package(PARSER):
        return None
    nlp = spacy.load(PARSER, exclude=["ner"])
    docs = (
        Doc(nlp.vocab, one.tokens, sent_starts=[i == 0 for i in range(len(one.tokens))])
        for one in gold
    )
    predicted = map(read_off, nlp.pipe(docs), gold)
    return _row(f"{PARSER} with rules", score_prose(zip(predicted, gold, strict=True)))


def _row(name: str, scores: ProseScores) -> list[str]:
    *others, lemmas = scores
    shares = [*(counts.f1 for counts in others), lemmas.recall, lemmas.precision]
    return [name, *(percent(share, 1) if share else "" for share in shares)]


def table(rows: Sequence[Sequence[str]], split: str) -> Table:
    header = [f"EWT {split}", "found", f"found, over {LONG_SENTENCE} words", "span", "labelled"]
    return Table([*header, "negated", "modal", "right lemma", "of those with a concept"], rows)
