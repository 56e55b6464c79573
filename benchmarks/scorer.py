"""`score` beside Counter and the PMB's evaluator, as whole processes."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from spacy_drs_roles.drs import load
from spacy_drs_roles.files import read_texts

from .inputs import Setting
from .measure import DRS_ROLES, Row, Usage, at_least, in_turns, run, verdict
from .perturb import perturb

PERTURBED_SHARE = 0.2


def _beside(
    what: str, files: tuple[Path, Path], peer: list[object], target: int, times: int
) -> tuple[Row, Usage]:
    command = *DRS_ROLES, "score", *files, "--json"
    run(*command)
    ours, *theirs = in_turns([command, peer] if peer else [command], times)
    if not theirs:
        return Row(what, ours, "not given"), ours
    return at_least(what, ours, theirs[0], theirs[0].cpu / ours.cpu, target), ours


def clauses(setting: Setting) -> Iterator[Row]:
    for parser in "N18", "Boxer":
        output = setting.output(parser, "dev")
        predicted, gold = output.runs[0], output.gold
        peer: list[object] = [*setting.counter, "-f1", predicted, "-f2", gold, "-ill", "dummy"]
        what = f"score {parser}'s dev file, against Counter"
        yield _beside(what, (predicted, gold), peer if setting.counter else [], 10, 2)[0]


def sbn(setting: Setting) -> Iterator[Row]:
    def beside(
        what: str, lines: list[str], gold: list[str], target: int, times: int = 5
    ) -> tuple[Row, Usage]:
        files = setting.write("predicted.sbn", lines), setting.write("gold.sbn", gold)
        peer: list[object] = [*setting.evaluator, "-s1", files[1], "-s2", files[0]]
        what = f"score {what}, against the evaluator"
        return _beside(what, files, peer if setting.evaluator else [], target, times)

    mbart = setting.output("mBART")
    lines, gold = list(read_texts(mbart.runs[0])), list(read_texts(mbart.gold))
    yield beside(f"mBART's {len(lines):,} documents", lines, gold, 10)[0]
    byt5 = list(read_texts(setting.output("ByT5").runs[0]))
    standard = [_sbn_line(drs.source) for drs in load(setting.sources.pmb5())]
    yield beside(f"ByT5's {len(byt5):,} documents", byt5, standard, 10)[0]
    copies = setting.size(10)
    yield beside(f"{copies} copies of them", byt5 * copies, standard * copies, 10, times=1)[0]

    long, rng = list(load(setting.sources.pmb5("long"))), random.Random(0)
    perturbed = [perturb(drs, PERTURBED_SHARE, rng) for drs in long]
    row, usage = beside(
        "a perturbed long.sbn", perturbed, [_sbn_line(drs.source) for drs in long], 1, times=2
    )
    yield row
    unproved = json.loads(usage.output)["unproved"]
    yield Row("its documents not proved optimal", unproved, target="0", met=verdict(not unproved))


def _sbn_line(block: str) -> str:
    """The evaluator reads one DRS a line, without id and text."""
    return block.strip().splitlines()[-1]
