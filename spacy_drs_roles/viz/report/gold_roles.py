"""The roles of a gold DRS on the words of the labeller's text."""

from ...align.anchors import anchored_tokens
from ...drs import Anchor, Drs, Notation, Release
from ...lang import Lang
from ...scoring.labelling import counted_frames
from ...srl.drs_documents.conversion import convert
from ...srl.drs_documents.sbn_tokens import tokenise
from ...srl.frames import Frame, Labelling


def gold_roles(
    gold: Drs, labelling: Labelling, release: Release | None, lang: Lang
) -> Labelling | None:
    """Each name and compound is one token. Clauses without anchors give no roles."""
    tokens = anchored_tokens(gold, labelling)
    if not labelling.tokens or (gold.notation is Notation.CLAUSES and not tokens):
        return None
    # Another labeller's text may be spaced otherwise than the one that the anchors count in.
    moved = {
        anchor: Anchor(anchor.word, *labelling.char_span(covered.start, covered.stop))
        for anchor, covered in tokens.items()
        if covered
    }
    clauses = tuple(
        clause._replace(anchors=tuple(moved[one] for one in clause.anchors if one in moved))
        for clause in gold.clauses
    )
    if gold.notation is Notation.SBN:
        words = tokenise(labelling.text, gold, lang)
    else:
        words = _joined(labelling, {i for covered in tokens.values() for i in covered[1:]})
    # Of several words for one referent, the gold takes the one that the labeller took.
    heads = [
        Frame(verb, tuple(one._replace(start=one.head, end=one.head + 1) for one in arguments))
        for verb, arguments in counted_frames(labelling, words)
    ]
    return convert(gold._replace(clauses=clauses), words, lang, release, heads)


def _joined(labelling: Labelling, continuing: set[int]) -> Labelling:
    """The labeller's tokens, with each of `continuing` joined to the one before it."""
    text, size = labelling.text, len(labelling.tokens)
    firsts = [i for i in range(size) if i not in continuing]
    spans = list(map(labelling.char_span, firsts, [*firsts[1:], size]))
    return Labelling(text, [text[start:end] for start, end in spans], [start for start, _ in spans])
