"""Repairing SBN: first its tokens, then what they count, and then its edges."""

import re
from collections.abc import Sequence

from ..model import Drs, Kind, Layout, ProblemKind
from ..signature import Release
from .advice import Advisor
from .fixes import Repaired
from .loops import repetitions
from .plausibility import OUTSIDE, likely_pos, source_fit, target_fit
from .respelling import garbled_lemma, restored_concept
from .sbn_items import UNKNOWN_CONCEPT, Item, Outline, write_items
from .sbn_lexing import bare_name, read_items
from .sbn_linking import Linker

_REACH = 10  # how many concepts away an index still shows whether a token was counted


def repair_sbn(drs: Drs, release: Release | None, advisor: Advisor) -> Repaired:
    is_fourth = re.search(r"[A-Z]{6} -\d", drs.source) or release is Release.V4
    items = read_items(drs, "-" if is_fourth and "<" not in drs.source else "<")
    tokens = [item for item in items if item.kind is not Kind.REF]
    if not any(_is_surely_concept(item) for item in tokens):
        return Repaired(drs, ())
    _drop_loops(tokens)
    _restore_concepts(tokens)
    _settle_doubts(tokens)
    outline = Outline(tokens)
    advisor.study(list(outline.clauses()))
    _complete_words(outline, advisor)
    # In multi-line SBN, a new concept would have no line and no chunk of its own.
    linker = Linker(Outline(tokens), advisor, may_add=drs.layout is not Layout.MULTI_LINE)
    return write_items(drs, items + linker.run(tokens[-1]))


def _is_surely_concept(item: Item) -> bool:
    is_stray = item.fault and item.name == UNKNOWN_CONCEPT and item.doubt is not None
    return item.kind is Kind.CONCEPT and (not is_stray or "." in (item.stub or "")[:-1])


def _groups(items: Sequence[Item]) -> list[list[Item]]:
    """Each concept or relation with what follows it."""
    groups: list[list[Item]] = []
    for item in items:
        if not groups or item.kind in (Kind.CONCEPT, Kind.RELATION):
            groups.append([])
        groups[-1].append(item)
    return groups


def _drop_loops(items: Sequence[Item]) -> None:
    groups = _groups(items)
    # A model in a loop may go on counting, so indices are not compared.
    units = [
        tuple((item.name, item.doubt, item.steps is None and item.argument) for item in group)
        for group in groups
    ]
    for loop in repetitions(units):
        # The last round of a loop may be cut off in the middle of a concept.
        for group in groups[
            loop.start : loop.stop + (loop.stop == len(groups) - 1 and _is_cut(items))
        ]:
            for item in group:
                item.fault = None
                item.drop(ProblemKind.REPETITION, "it repeats what stands before it")


def _is_cut(items: Sequence[Item]) -> bool:
    return items[-1].fault is ProblemKind.CUT_OFF


def _restore_concepts(items: Sequence[Item]) -> None:
    known = {item.name.rsplit(".", 2)[0]: item.name for item in items if not item.fault}
    for first, *links in _groups(items):
        if first.kind is Kind.CONCEPT and first.stub:
            restored = restored_concept(first.stub, likely_pos([link.name for link in links]))
            same = known.get(garbled_lemma(first.stub) or "", "")
            first.name = same if same.startswith(first.stub) else restored or UNKNOWN_CONCEPT
            first.reason = f"{first.stub} is a part of a concept"


def _settle_doubts(items: Sequence[Item]) -> None:
    """Keep a doubtful token as a concept if the indices around it have counted it."""
    groups = _groups([i for i in items if not i.is_dropped and i.kind is not Kind.RELATION])
    kept: list[list[Item]] = []
    for number, group in enumerate(groups):
        concept = group[0]
        if concept.kind is not Kind.CONCEPT:
            continue
        if concept.doubt is not None:
            before = kept[-2 * _REACH :]
            ahead = groups[number + 1 : number + 2 * _REACH]
            after = [each for each in ahead if (each[0].doubt or 0) <= 0]
            joined = [*before[:-1], before[-1][:_REACH] + group[1:]] if before else []
            gain = _fit([*before, group, *after]) - _fit([*joined, *after])
            if gain < concept.doubt and (kept or concept.fault):
                why = concept.reason if concept.fault else "it stands in the place of a constant"
                concept.drop(ProblemKind.STRAY, why if not concept.stub else "it is no concept")
                if kept:
                    kept[-1] += group[1:]
                continue
        kept.append(group)


def _fit(groups: list[list[Item]]) -> float:
    total = 0.0
    for number, group in enumerate(groups):
        source = group[0].name
        for link in group[1:_REACH]:
            total += source_fit(link.name, source)
            if link.points_at_box or not (steps := link.steps) or abs(steps) > _REACH:
                continue
            if 0 <= number + steps < len(groups):
                total += target_fit(link.kind, link.name, source, groups[number + steps][0].name)
            elif number + steps >= len(groups) or len(groups) < 2 * _REACH:
                total += OUTSIDE
    return total


def _complete_words(outline: Outline, advisor: Advisor) -> None:
    """Let the text complete names and concepts, and drop what remains without content."""
    wanted = {number + link.steps for number, link in outline.links() if link.steps}
    for number, concept in enumerate(outline.concepts):
        if concept.stub and (found := advisor.concept(f"x{number}", concept.stub)):
            concept.name, concept.reason = found, "the text has the whole word"
        for link in concept.links:
            if link.stub is not None and (
                name := bare_name(advisor.name(f"x{number}", link.stub) or "")
            ):
                link.argument, link.reason = f'"{name}"', "the text has the whole name"
    for last in outline.concepts[-1:]:
        is_wanted = last.links or len(outline.concepts) - 1 in wanted
        if last.stub and last.name == UNKNOWN_CONCEPT and not is_wanted:
            last.drop(ProblemKind.CUT_OFF, f"{last.stub} is no concept")
