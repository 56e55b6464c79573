"""Table 2 of Bladier et al. (2021), rerun, beside the published figures."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ...drs import Notation, roles
from ...merge import Matching, Policy
from ...scoring.labelling import pair_labellings, score_labellings
from ...srl import formats
from ...srl.frames import Labelling
from ...viz.tables import Table, percent
from ..sources import PAPER_LABELLERS, Sources
from .outputs import parser_outputs
from .published import BASELINE, NEVER_INSERTED, PUBLISHED
from .trials import Trial

SPLITS = ("dev", "test")
MIN_PRECISION = 0.5

_CLAUSE_RELEASE = "3.0.0"
_EMBEDDINGS = {"glove": "GloVe", "elmo": "ELMo"}
_HEADER = (
    "split",
    "experiment",
    "figures",
    "labelling F1",
    "on gold predicates",
    "Boxer, tokens",
    "Boxer, concepts",
    "N18",
    "N19",
    "N20",
    "never inserted",
)


class Labeller(NamedTuple):
    name: str
    conversion: str  # drs or ccg: whose gold it is measured against
    label: Callable[[list[Labelling]], list[Labelling]]  # documents, on the tokens that they have


class _Experiment(NamedTuple):
    name: str
    pairs: dict[str, list[tuple[Labelling, Labelling]]]  # (predicted, gold) for each split
    never_insert: list[str]


def unreliable_roles(pairs: Sequence[tuple[Labelling, Labelling]]) -> list[str]:
    """The roles that a labeller predicts with less than 50% precision."""
    return sorted(
        role
        for role, counts in score_labellings(pairs).by_role.items()
        if counts.predicted and counts.precision < MIN_PRECISION and role in roles(Notation.CLAUSES)
    )


def table2(
    sources: Sources,
    labellers: Sequence[Labeller] = (),
    derive: bool = False,
    splits: Sequence[str] = SPLITS,
) -> Table:
    """With `derive`, the paper's labellers too get their barred roles from dev precision."""
    experiments = list(_experiments(sources, labellers, derive))
    rows: list[list[str]] = []
    for split in splits:
        outputs = parser_outputs(sources, split)
        trials = [Trial.read(output) for output in outputs if output.release == _CLAUSE_RELEASE]
        columns = [(trials[0], Matching.TOKEN), *((trial, Matching.CONCEPT) for trial in trials)]
        texts = [Labelling(text, [], []) for text in trials[0].texts]
        baselines = [percent(trial.baseline.f1) for trial, _ in columns]
        rows += _rows(split, BASELINE, ["", "", *baselines, ""])
        for name, pairs, never_insert in experiments:
            paired = pair_labellings([predicted for predicted, _ in pairs[split]], texts)
            labellings = {document.text: predicted for predicted, document in paired}
            cells = [
                percent(score_labellings(pairs[split], gold_predicates=only).roles.f1, 1)
                for only in (False, True)
            ]
            for trial, matching in columns:
                outcome = trial.merge(
                    labellings, policy=Policy.PAPER, never_insert=never_insert, matching=matching
                )
                gain = 100 * (outcome.f1 - trial.baseline.f1)
                cells.append(f"{gain:+.2f} ({outcome.changed_roles:.0f})")
            rows += _rows(split, name, [*cells, ", ".join(never_insert)])
    return Table(_HEADER, rows, labels=3)


def _rows(split: str, name: str, cells: list[str]) -> Iterator[list[str]]:
    yield [split, name, "rerun", *cells]
    if published := PUBLISHED.get((split, name)):
        yield [split, name, "paper", published[0], "", *published[1:], ""]


def _experiments(
    sources: Sources, labellers: Sequence[Labeller], derive: bool
) -> Iterator[_Experiment]:
    @cache
    def read(labeller: str, split: str, key: str) -> list[Labelling]:
        return list(formats.load(sources.paper_roles(labeller, split), key))

    def published(labeller: str, key: str) -> dict[str, list[tuple[Labelling, Labelling]]]:
        return {
            split: list(zip(read(labeller, split, key), read(labeller, split, "srl"), strict=True))
            for split in SPLITS
        }

    predictions = {labeller: published(labeller, "predicted_srl") for labeller in PAPER_LABELLERS}
    barred = {
        labeller: unreliable_roles(pairs["dev"]) if derive else NEVER_INSERTED[labeller]
        for labeller, pairs in predictions.items()
    }
    for conversion in "drs", "ccg":
        # The authors' program bars the ELMo labeller's roles in the upper bounds too.
        elmo = f"{conversion}_elmo"
        yield _Experiment(f"{conversion.upper()}: gold roles", published(elmo, "srl"), barred[elmo])
    for labeller, pairs in predictions.items():
        conversion, embedding = labeller.split("_")
        name = f"{conversion.upper()}: {_EMBEDDINGS[embedding]}"
        yield _Experiment(name, pairs, barred[labeller])
    for name, conversion, label in labellers:
        gold = {split: read(f"{conversion}_elmo", split, "srl") for split in SPLITS}
        pairs = {split: list(zip(label(gold[split]), gold[split], strict=True)) for split in SPLITS}
        yield _Experiment(f"{conversion.upper()}: {name}", pairs, unreliable_roles(pairs["dev"]))
