"""Reference labellings as the head's training targets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy
import torch
from torch import Tensor

from ...srl.frames import ANY_ROLE, CONCEPT_TAGS, Argument, Distribution, Labelling
from ..windows import Window
from . import RoleHead, Wanted
from .concepts import NO_CONCEPT, OTHER_CONCEPT
from .inventory import encode_tag
from .senses import OptionTable, SenseScorer

IGNORED = -100  # the class that cross_entropy skips

# One text's labellings, each with another label set, on the tokens of its Doc.
References = Sequence[Labelling]


class RoleTargets(NamedTuple):
    """Model-labelled references give probabilities where gold ones give ones and zeros."""

    pairs: Tensor  # [pairs, 2]: the rows of predicate and head
    roles: Tensor  # [pairs, labels + 2]: "no role", each label, and "any role"
    spans: Tensor  # [pairs, 2]
    is_open: Tensor  # [words, 2]: may be the predicate, or the head, of a role that we lack


class SenseTargets(NamedTuple):
    """Each target is met by a group of options: one concept, or all senses of a lemma."""

    options: OptionTable
    members: Tensor  # [members]: places in `SenseScores.probabilities`
    groups: Tensor  # [members]
    weights: Tensor  # [groups]


class Targets(NamedTuple):
    roles: dict[str, RoleTargets]  # by label set
    has_set: Tensor  # [windows, label sets]
    is_owned: Tensor  # [words]
    tags: dict[str, Tensor]  # [words]
    senses: SenseTargets | None

    @property
    def wanted(self) -> Wanted:
        """All that the loss needs of the head."""
        return Wanted(
            list(self.roles),
            [*self.tags, *CONCEPT_TAGS],
            gold_pairs=torch.cat([one.pairs for one in self.roles.values()]),
            has_set=self.has_set,
            options=self.senses.options if self.senses else None,
        )


def make_targets(
    windows: Sequence[Window], references: Sequence[References], head: RoleHead
) -> Targets:
    inventory, device = head.inventory, head.device
    by_set = [{one.label_set: one for one in labellings} for labellings in references]
    roles = {
        name: _role_targets(windows, [doc.get(name) for doc in by_set], labels, device)
        for name, labels in inventory.labels.items()
    }
    has_set = [[name in by_set[window.doc] for name in roles] for window in windows]
    is_owned = [i in window.owned for window in windows for i in range(len(window.words))]
    tags = {
        name: torch.tensor(_tag_ids(windows, references, name, values), device=device)
        for name, values in inventory.tags.items()
    }
    return Targets(
        roles,
        torch.tensor(has_set, device=device),
        torch.tensor(is_owned, device=device),
        tags,
        _sense_targets(windows, references, head.senses, device) if head.senses else None,
    )


def _role_targets(
    windows: Sequence[Window],
    references: Sequence[Labelling | None],
    labels: list[str],
    device: torch.device,
) -> RoleTargets:
    columns = {label: i for i, label in enumerate([*labels, ANY_ROLE], 1)}
    by_predicate = [_pairs_by_predicate(one) if one else {} for one in references]
    pairs, roles, spans = [], [], []
    is_open: list[tuple[bool, bool]] = []
    for window in windows:
        reference = references[window.doc]
        if reference is None:
            is_open += [(True, True)] * len(window.words)
            continue
        rows = {position: len(is_open) + i for i, position in enumerate(window.positions)}
        for i in window.owned:
            predicate = window.positions[i]
            for head, (given, argument) in by_predicate[window.doc].get(predicate, {}).items():
                if head in rows and head != predicate:
                    pairs.append((rows[predicate], rows[head]))
                    roles.append(_distribution(given, columns))
                    spans.append(_span(argument, window.positions))
        is_open += [(p in reference.open_predicates, p in reference.open_heads) for p in rows]
    return RoleTargets(
        torch.tensor(pairs, dtype=torch.long, device=device).view(-1, 2),
        torch.from_numpy(numpy.array(roles, numpy.float32)).to(device).view(-1, 1 + len(columns)),
        torch.tensor(spans, dtype=torch.long, device=device).view(-1, 2),
        torch.tensor(is_open, device=device),
    )


_Pair = tuple[list[tuple[str, float]], Argument | None]


def _pairs_by_predicate(reference: Labelling) -> dict[int, dict[int, _Pair]]:
    found: dict[int, dict[int, _Pair]] = {}
    for frame in reference.frames:
        heads = found.setdefault(frame.predicate, {})
        for argument in frame.arguments:
            labels, _ = heads.setdefault(argument.head, ([], argument))
            labels.append((argument.label, 1.0 if argument.score is None else argument.score))
            labels += argument.alternatives
    for pair in reference.candidates:
        found.setdefault(pair.predicate, {}).setdefault(pair.head, (list(pair.labels), None))
    return found


def _distribution(labels: list[tuple[str, float]], columns: dict[str, int]) -> numpy.ndarray:
    row = numpy.zeros(1 + len(columns), numpy.float32)
    total = sum(probability for _, probability in labels)
    row[0] = max(0.0, 1 - total)
    for label, probability in labels:
        row[columns.get(label, columns[ANY_ROLE])] += probability / max(1.0, total)
    return row


def _span(argument: Argument | None, positions: list[int]) -> tuple[int, int]:
    if argument is None or argument.head_only:
        return IGNORED, IGNORED
    before = sum(argument.start <= position < argument.head for position in positions)
    after = sum(argument.head < position < argument.end for position in positions)
    return before, after


def _tag_ids(
    windows: Sequence[Window], references: Sequence[References], name: str, values: list[str]
) -> list[int]:
    ids = {value: i for i, value in enumerate(values)}
    found = []
    for window in windows:
        layer = next((one.tags[name] for one in references[window.doc] if name in one.tags), None)
        for position, word in zip(window.positions, window.words, strict=True):
            value = layer[position] if layer else None
            found.append(
                IGNORED if value is None else ids.get(encode_tag(name, word, value), IGNORED)
            )
    return found


def _sense_targets(
    windows: Sequence[Window],
    references: Sequence[References],
    scorer: SenseScorer,
    device: torch.device,
) -> SenseTargets:
    senses = [
        next(filter(None, (_sense(one, position) for one in references[window.doc])), ())
        for window in windows
        for position in window.positions
    ]
    common = {name: i for i, name in enumerate(scorer.common)}
    needs_options = (
        any(common.get(name, scorer.other) == scorer.other for name, _ in one) for one in senses
    )
    table = scorer.option_table(windows, needs_options, in_training=True)
    members: list[int] = []
    groups: list[int] = []
    weights: list[float] = []
    start = len(senses) * len(common)
    for word, (options, target) in enumerate(zip(table.names, senses, strict=True)):
        for name, weight in target:
            is_lemma = name.endswith(".")
            found = [
                start + i
                for i, option in enumerate(options)
                if option == name or is_lemma and option.startswith(name)
            ]
            if is_lemma:
                found += [word * len(common) + i for n, i in common.items() if n.startswith(name)]
            found = found or [word * len(common) + common.get(name, scorer.other)]
            members += found
            groups += [len(weights)] * len(found)
            weights.append(weight)
        start += len(options)
    index = torch.tensor([members, groups], dtype=torch.long, device=device)
    sizes = torch.tensor(weights, dtype=torch.float, device=device)
    return SenseTargets(table, index[0], index[1], sizes)


def _sense(reference: Labelling, token: int) -> Distribution:
    """Empty where the reference does not say. `give_up.v.` stands for any of its senses."""
    if "concept" not in reference.tags or "sense" not in reference.tags:
        return ()
    lemma, number = reference.tags["concept"][token], reference.tags["sense"][token]
    if given := reference.senses.get(token):
        rest = max(0.0, 1 - sum(probability for _, probability in given))
        return (*given, (OTHER_CONCEPT if lemma is None else NO_CONCEPT, rest))
    if lemma and number:
        return ((reference.sense(token) or f"{lemma}.{number}.", 1.0),)
    return ((NO_CONCEPT, 1.0),) if lemma == "" else ()
