"""Scores as tables."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..drs import Notation
from ..scoring import Cause, Contrast, Counts, Loss, Score, System
from ..scoring.significance import RESAMPLES, p_value_text
from .tables import Table, percent

_COLUMNS = ("matched", "predicted", "gold", "precision", "recall", "F1")
_RARE_CAUSES = Cause.ACCIDENTS, Cause.ILL_FORMED_GOLD  # shown only where they occur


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
        rows[-1].append(score.mode)
    return Table([*header, *["micro F1"] * is_sbn, "mode"], rows)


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


def loss_table(columns: Mapping[str, Sequence[Sequence[Loss]]]) -> Table:
    """The points lost, from each document's losses. A column adds up to 100 less its printed F1."""
    shares: list[dict[tuple[Cause, str], float]] = [defaultdict(float) for _ in columns]
    for column, documents in zip(shares, columns.values(), strict=True):
        for loss in (loss for document in documents for loss in document):
            column[loss.cause, loss.label] += loss.share
    found = {key for column in shares for key in column}
    keys = [
        key
        for cause in Cause
        for key in sorted(key for key in found if key[0] is cause)
        or [(cause, cause)] * (cause not in _RARE_CAUSES)
    ]
    labels = [label for _, label in keys]
    points = (_rounded_points([column[key] for key in keys]) for column in shares)
    rows = list(zip([*labels, "total"], *points, strict=True))
    return Table(["points lost to", *columns], rows)


def _rounded_points(shares: list[float]) -> list[str]:
    """The shares and their total. Those with the largest remainders are rounded up."""
    total = 10_000 - round(100 * float(percent(round(1 - sum(shares), 12))))
    exact = [round(10_000 * share, 8) for share in shares]
    hundredths = list(map(math.floor, exact))
    order = sorted(range(len(exact)), key=lambda index: hundredths[index] - exact[index])
    for index in order[: total - sum(hundredths)]:
        hundredths[index] += 1
    return [f"{count / 100:.2f}" for count in (*hundredths, total)]


def systems_table(systems: Sequence[System]) -> Table:
    """A row for each system, and three columns for each test set."""
    cells = {(one.name, one.test_set): _system_cells(one) for one in systems}
    test_sets = {one.test_set: one.runs[0] for one in systems}
    header, notes = ["system"], []
    for name, run in test_sets.items():
        prefix = f"{name}: " if name else ""
        header += [f"{prefix}F1 ({run.mode})", "ill-formed (%)", "runs"]
        notes.append(f"{prefix}{len(run.documents):,} documents; {run.mode.description}.")
    if any(len(one.runs) > 1 for one in systems):
        notes.append("Several runs give their mean ± their sample standard deviation.")
    rows = [
        [name, *(cell for test_set in test_sets for cell in cells.get((name, test_set), [""] * 3))]
        for name in dict.fromkeys(one.name for one in systems)
    ]
    return Table(header, rows, note=" ".join(notes))


def _system_cells(system: System) -> list[str]:
    deviation = "" if system.deviation is None else f" ± {percent(system.deviation)}"
    rate = percent(system.ill_formed_rate, 1)
    return [percent(system.f1) + deviation, rate, str(len(system.runs))]


def contrasts_table(tests: Sequence[Contrast]) -> Table:
    has_sets = any(test.system.test_set for test in tests)
    labels = ["test set"] * has_sets + ["system", "against"]
    rows = [
        [
            *[test.system.test_set] * has_sets,
            test.system.name,
            test.against.name,
            *(f"{100 * share:+.2f}" for share in test.difference[:3]),
            p_value_text(test.difference.p_value),
            p_value_text(test.difference.p_value, test.corrected_p_value),
        ]
        for test in tests
    ]
    note = (
        f"Paired over documents, with {RESAMPLES:,} samples. Holm's method corrects p for the "
        f"number of tests ({len(tests)}); the intervals are not corrected."
    )
    header = [*labels, "difference", "95% from", "to", "p", "corrected p"]
    return Table(header, rows, len(labels), note)


def flat_table(
    systems: Sequence[System],
    tests: Sequence[Contrast],
    losses: Sequence[Sequence[Sequence[Loss]]] = (),
) -> Table:
    """The systems, with any `losses` of theirs, and then the tests, as one table of data."""
    records: list[dict[str, object]] = [
        {
            "system": one.name,
            "test set": one.test_set,
            "mode": one.runs[0].mode,
            "documents": len(one.runs[0].documents),
            "runs": len(one.runs),
            "F1": percent(one.f1),
            "standard deviation": "" if one.deviation is None else percent(one.deviation),
            "ill-formed (%)": percent(one.ill_formed_rate),
        }
        for one in systems
    ]
    if losses:
        for cause, *points in loss_table({str(at): one for at, one in enumerate(losses)}).rows[:-1]:
            for record, cell in zip(records, points, strict=True):
                record[f"lost to {cause}"] = cell
    records += [
        {
            "system": test.system.name,
            "test set": test.system.test_set,
            "mode": test.system.runs[0].mode,
            "against": test.against.name,
            "difference": percent(test.difference.difference),
            "95% from": percent(test.difference.low),
            "95% to": percent(test.difference.high),
            "p": f"{test.difference.p_value:.4f}",
            "corrected p": f"{test.corrected_p_value:.4f}",
        }
        for test in tests
    ]
    header = list(dict.fromkeys(key for record in records for key in record))
    return Table(header, [[record.get(key, "") for key in header] for record in records], 3)


def _cells(counts: Counts, shares: Counts | Score) -> list[object]:
    return [*counts, *map(percent, (shares.precision, shares.recall, shares.f1))]
