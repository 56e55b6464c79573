"""Scoring: beside Counter and the PMB's evaluator, and at ten times the input."""

import json
import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy_drs_roles.drs import Drs, Kind, load, load_pairs, problems
from spacy_drs_roles.files import read_texts

from .inputs import Setting
from .measure import DRS_ROLES, Row, Usage, at_least, at_most, in_turns, run, verdict
from .perturb import perturb

PERTURBED_SHARE = 0.2
TIMES_COUNTER, TIMES_EVALUATOR = 15, 8
# Long documents take a fifth of the evaluator's time, or these seconds if that is more.
TIMES_EVALUATOR_ON_LONG, SECONDS_ON_LONG = 5, 4
GROWTH = 15  # at ten times the input

# Prints the CPU seconds that scoring takes once the files are read.
_THROUGH_PYTHON = """
import sys, time
from spacy_drs_roles.drs import load_pairs
from spacy_drs_roles.scoring import System, contrasts, losses, score_pairs
pairs, option = load_pairs(*sys.argv[1:3]).pairs, sys.argv[3]
start = time.process_time()
score = score_pairs(pairs, strict=option == "--strict")
if option == "--by loss":
    losses(score, pairs)
if option == "table":
    contrasts([System("a", [score]), *(System(name, [score_pairs(pairs)]) for name in "bc")])
print(time.process_time() - start)
"""


def _beside(
    what: str, files: tuple[Path, Path], peer: list[object], target: int, times: int
) -> tuple[Row, Usage]:
    command = *DRS_ROLES, "score", *files, "--json"
    ours, *theirs = in_turns([command, peer] if peer else [command], times)
    if not theirs:
        return Row(what, ours, "not given"), ours
    return at_least(what, ours, theirs[0], theirs[0].cpu / ours.cpu, target), ours


def _beside_evaluator(
    setting: Setting, what: str, lines: list[str], gold: list[str], target: int, times: int
) -> tuple[Row, Usage]:
    files = setting.write("predicted.sbn", lines), setting.write("gold.sbn", gold)
    peer: list[object] = [*setting.evaluator, "-s1", files[1], "-s2", files[0]]
    what = f"score {what}, against the evaluator"
    return _beside(what, files, peer if setting.evaluator else [], target, times)


def clauses(setting: Setting) -> Iterator[Row]:
    for parser in "N18", "Boxer":
        output = setting.output(parser, "dev")
        predicted, gold = output.runs[0], output.gold
        peer: list[object] = [*setting.counter, "-f1", predicted, "-f2", gold, "-ill", "dummy"]
        what = f"score {parser}'s dev file, against Counter"
        yield _beside(what, (predicted, gold), peer if setting.counter else [], TIMES_COUNTER, 2)[0]


def sbn(setting: Setting) -> Iterator[Row]:
    for parser in "mBART", "ByT5":
        lines, gold = _lines(setting, parser)
        what = f"{parser}'s {len(lines):,} documents"
        yield _beside_evaluator(setting, what, lines, gold, TIMES_EVALUATOR, 3)[0]


def long_documents(setting: Setting) -> Iterator[Row]:
    lines, gold = _lines(setting, "Neural Boxer 5, long", "dev")
    long, rng = list(load(setting.sources.pmb5("long"))), random.Random(0)
    perturbed = [perturb(drs, PERTURBED_SHARE, rng) for drs in long]
    for what, sides in {
        f"Neural Boxer's {len(lines)} long documents": (lines, gold),
        "a perturbed long.sbn": (perturbed, list(map(_sbn_line, long))),
    }.items():
        row, usage = _beside_evaluator(setting, what, *sides, TIMES_EVALUATOR_ON_LONG, 1)
        unproved = json.loads(usage.output)["unproved"]
        yield row._replace(
            target=f"≥ {TIMES_EVALUATOR_ON_LONG}x or ≤ {SECONDS_ON_LONG} s, all proved",
            met=verdict(
                not unproved and (usage.cpu <= SECONDS_ON_LONG or row.met == verdict(True))
            ),
        )

    output = setting.output("ByT5")
    pairs = [pair for pair in load_pairs(output.runs[0], output.gold).pairs if _has_one_box(pair)]

    def joined(size: int) -> Usage:
        files = (
            setting.write(
                f"joined.{side}.sbn", [" ".join(_sbn_line(p[side]) for p in pairs[:size])]
            )
            for side in (0, 1)
        )
        return run(*DRS_ROLES, "score", *files)

    size = setting.size(80)
    short, large = joined(size), joined(10 * size)
    what = f"score {10 * size} sentences as one document, against its first tenth"
    yield at_most(what, large, short, large.cpu / short.cpu, GROWTH)


def workbench(setting: Setting) -> Iterator[Row]:
    """Each way of scoring, on a test set and on ten copies of it. `table` has three systems."""
    lines, gold = _lines(setting, "ByT5")
    size = setting.size(len(lines))
    sizes = [
        (
            setting.write(f"predicted.{copies}.sbn", lines[:size] * copies),
            setting.write(f"gold.{copies}.sbn", gold[:size] * copies),
        )
        for copies in (10, 1)
    ]

    def command(option: str, predicted: Path, gold: Path) -> Usage:
        if option == "table":
            systems = (f"{name}={predicted}" for name in "abc")
            return run(*DRS_ROLES, "table", *systems, "--gold", gold)
        return run(*DRS_ROLES, "score", predicted, gold, *option.split())

    for option in "", "--strict", "--by loss", "table":
        name = option if option == "table" else f"score {option}".strip()
        what = f"{name} on {10 * size:,} documents, against {size:,}"
        large, small = (command(option, *files) for files in sizes)
        yield at_most(what, large, small, large.cpu / small.cpu, GROWTH)
        seconds = [
            float(run(sys.executable, "-c", _THROUGH_PYTHON, *files, option).output)
            for files in sizes
        ]
        many, few = (f"{each:.2f} s" for each in seconds)
        yield at_most("the same in Python, once read", many, few, seconds[0] / seconds[1], GROWTH)


def _lines(setting: Setting, parser: str, split: str = "test") -> tuple[list[str], list[str]]:
    output = setting.output(parser, split)
    return list(read_texts(output.runs[0])), list(map(_sbn_line, load(output.gold)))


def _sbn_line(drs: Drs) -> str:
    """The evaluator reads one DRS a line, without id and text."""
    return drs.source.strip().splitlines()[-1]


def _has_one_box(drss: Sequence[Drs]) -> bool:
    """Such DRSs can be joined as they are."""
    kinds = (clause.kind for drs in drss for clause in drs.clauses)
    return Kind.RELATION not in kinds and not any(map(problems, drss))
