"""Start-up, and the time and memory of the other commands."""

import json
import shlex
import sys
from collections.abc import Iterator

from .inputs import Setting
from .measure import DRS_ROLES, REPOSITORY, Row, at_most, in_turns, probe, run, verdict

EXAMPLE = REPOSITORY / "assets" / "example"


def start_up(setting: Setting) -> Iterator[Row]:
    for arguments in (
        ["--help"],
        ["score", EXAMPLE / "parsed.clf", EXAMPLE / "gold.clf"],
        ["validate", EXAMPLE / "gold.clf"],
    ):
        imports = run(sys.executable, "-X", "importtime", *DRS_ROLES[1:], *arguments).messages
        heavy = {"spacy", "torch"} & set(imports.split())
        (usage,) = in_turns([(*DRS_ROLES, *arguments)])
        what = f"{arguments[0]} (start-up)"
        yield Row(what, usage, target="no spaCy or torch", met=verdict(not heavy))
    ours, blank = min(probe("entry_points") for _ in range(2))
    what = 'our entry points, against the rest of spacy.blank("en")'
    yield at_most(what, f"{ours:.3f} s", f"{blank:.3f} s", ours / blank, 0.05)


def others(setting: Setting) -> Iterator[Row]:
    sources, written = setting.sources, ("-o", setting.scratch / "output")
    for count in setting.size(900), setting.size(9000):
        drss, _, _ = setting.parsed("N18", count)
        usage = run(*DRS_ROLES, "validate", drss, statuses=(0, 1))
        yield Row(f"validate {count:,} DRSs", usage)
        drss, _, _ = setting.parsed("mBART", count)
        yield Row(f"repair {count:,} DRSs", run(*DRS_ROLES, "repair", drss, *written))
    conversions: dict[str, list[object]] = {
        "drs, 3.0.0 test": [sources.clauses("3.0.0", "test")],
        "drs, 2.2.0 train": [sources.clauses("2.2.0", "train")],
        "ccg, 3.0.0 test": [sources.tsv("test"), "--layers", sources.layers("3.0.0", "test")],
        "ccg, 3.0.0 train": [sources.tsv("train"), "--layers", sources.layers("3.0.0", "train")],
    }
    for name, arguments in conversions.items():
        usage = run(*DRS_ROLES, "convert", *arguments, "--method", name[:3])
        yield Row(f"convert --method {name}", usage)
    for count in setting.size(100), setting.size(885):
        drss, texts, gold = setting.parsed("N18", count, "dev")
        options = "--text", texts, *setting.model_option, *written
        yield Row(f"calibrate on {count} DRSs", run(*DRS_ROLES, "calibrate", drss, gold, *options))
        yield Row(
            f"report on {count} DRSs", run(*DRS_ROLES, "report", drss, "--gold", gold, *options)
        )


def project(setting: Setting) -> Iterator[Row]:
    drss, texts, gold = setting.parsed("N18", setting.size(898))
    merged = setting.scratch / "merged"
    steps = [
        [*DRS_ROLES, "merge", drss, "--text", texts, *setting.model_option, "-o", merged],
        [*DRS_ROLES, "score", merged, gold, "--baseline", drss],
    ]
    script = [shlex.join(map(str, step)) for step in steps]
    # JSON is YAML.
    setting.write("project.yml", [json.dumps({"commands": [{"name": "job", "script": script}]})])
    direct = sum(run(*step).cpu for step in steps)
    usage = run(sys.executable, "-m", "spacy", "project", "run", "job", setting.scratch)
    what = "merge and score through spacy project, against the two commands"
    yield Row(what, usage, f"{direct:.2f} s", f"{usage.cpu / direct:.1f}x")
