"""Scores as tables."""

from collections.abc import Mapping, Sequence

from ..drs import Notation
from ..scoring import Counts, Score
from .tables import Table, percent

_COLUMNS = ("matched", "predicted", "gold", "precision", "recall", "F1")


def counts_table(title: str, counts: Mapping[str, Counts]) -> Table:
    return Table([title, *_COLUMNS], [[name, *_cells(one, one)] for name, one in counts.items()])


def runs_table(runs: Sequence[tuple[str, Score]]) -> Table:
    """A row for each named score."""
    header = ["file", "documents", *_COLUMNS, "ill-formed"]
    is_sbn = runs[0][1].notation is Notation.SBN
    rows = []
    for name, score in runs:
        size = len(score.documents)
        ill_formed = f"{score.ill_formed} ({percent(score.ill_formed / size, 1)}%)"
        rows.append([name, size, *_cells(score.counts, score), ill_formed])
        if is_sbn:
            rows[-1].append(percent(score.micro.f1))
    return Table([*header, "micro F1"] if is_sbn else header, rows)


def documents_table(names: Sequence[str], score: Score) -> Table:
    rows = []
    for name, one in zip(names, score.documents, strict=True):
        notes = [
            one.fault and f"ill-formed: {one.fault.cause}",
            one.gold_fault and f"ill-formed gold: {one.gold_fault.cause}",
            None if one.is_optimal else f"not proved optimal: at most {one.upper_bound} match",
        ]
        rows.append([name, *_cells(one.counts, one.counts), "; ".join(filter(None, notes))])
    return Table(["document", *_COLUMNS, "note"], rows)


def _cells(counts: Counts, shares: Counts | Score) -> list[object]:
    return [*counts, *map(percent, (shares.precision, shares.recall, shares.f1))]
