"""The parsers' outputs among the public files, and the gold sets that stand for a perfect one."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...drs import Release
from ..sources import ENGLISH, Sources

GOLD = "gold"


class ParserOutput(NamedTuple):
    """A parser's runs on one set, with the gold DRSs and the texts."""

    parser: str
    release: Release
    runs: tuple[Path, ...]
    gold: Path
    texts: Path | None = None  # None where the gold file carries them
    ids: Path | None = None  # for gold without ids


def parser_outputs(sources: Sources, split: str, lang: str = ENGLISH) -> list[ParserOutput]:
    """The outputs for dev or test."""
    pmb5 = _pmb5_dev(sources, lang) if split == "dev" else _pmb5_test(sources, lang)
    return [*_before_pmb5(sources, split), *pmb5] if lang == ENGLISH else [*pmb5]


def gold_outputs(sources: Sources, split: str, lang: str = ENGLISH) -> list[ParserOutput]:
    """Each release's gold, as if a parser had written it."""

    def output(name: str, release: Release, gold: Path, *others: Path) -> ParserOutput:
        return ParserOutput(f"{GOLD} {name}", release, (gold,), gold, *others)

    latest = output("5.1.0", Release.V5, sources.pmb5("standard", split, lang))
    if lang != ENGLISH:
        return [latest]
    clauses = sources.clauses(Release.V3, split), sources.texts(Release.V3, split)
    return [
        output("3.0.0", Release.V3, *clauses),
        output("4.0.0", Release.V4, *_sbn(sources, split)),
        latest,
        *[output("5.1.0, long", Release.V5, sources.pmb5("long"))] * (split == "test"),
    ]


def _sbn(sources: Sources, split: str) -> tuple[Path, Path, Path]:
    return sources.sbn(split), sources.sbn_texts(split), sources.sbn_ids(split)


def _before_pmb5(sources: Sources, split: str) -> Iterator[ParserOutput]:
    five = [f"output{run}.txt" for run in range(1, 6)]
    files = {
        "Boxer": ["boxer.txt"],
        "N18": ["best_opennmt.txt"],
        "N19": [f"best_marian/{name}" for name in five],
        "N20": [f"bert_char_sem_2enc/{name}" for name in five],
    }
    gold = sources.clauses(Release.V3, split), sources.texts(Release.V3, split)
    for parser, names in files.items():
        runs = tuple(sources.clause_outputs(split) / name for name in names)
        yield ParserOutput(parser, Release.V3, runs, *gold)
    sbn = _sbn(sources, split)
    yield ParserOutput("Neural Boxer", Release.V4, (sources.neural_boxer_output(split),), *sbn)
    if split == "test":
        yield ParserOutput("mBART", Release.V4, (sources.mbart_output(),), *sbn)


def _pmb5_dev(sources: Sources, lang: str) -> Iterator[ParserOutput]:
    """These are for 5.0.0. Its long set is a test set, so those outputs only check a fit."""
    files = {"DRS-MLM": ("DRS-MLM", f"MLM_{lang}_standard.txt.dev")}
    if lang == ENGLISH:
        files |= {
            "T5": ("T5", "T5_en_standard.txt.dev"),
            "Neural Boxer 5": ("NeuralBoxer", "Neuralboxer_en_standard_dev.txt"),
            "DRS-MLM, long": ("DRS-MLM", "MLM_en_long.txt"),
            "Neural Boxer 5, long": ("NeuralBoxer", "Neuralboxer_en_long.txt"),
            "ByT5, long": ("byT5", "byT5_en_long.txt"),
        }
    else:
        files["ByT5"] = "byT5", f"byT5_{lang}_standard.txt.dev"
    for parser, place in files.items():
        which = ("long", "test") if parser.endswith("long") else ("standard", "dev")
        gold = sources.pmb5(*which, lang, "5.0.0")
        yield ParserOutput(parser, Release.V5, (sources.pmb5_dev_output(*place),), gold)


def _pmb5_test(sources: Sources, lang: str) -> Iterator[ParserOutput]:
    def output(parser: str, folder: str, gold: Path, file: str = "standard") -> ParserOutput:
        run = sources.pmb5_test_output(lang, folder, file)
        return ParserOutput(parser, Release.V5, (run,), gold)

    yield output("ByT5", "google-byt5-base", sources.pmb5(lang=lang))
    if lang == ENGLISH:
        yield output("Llama 2", "llama2", sources.pmb5(release="5.0.0"))
        yield output("ByT5, long", "google-byt5-base", sources.pmb5("long"), "challenge0")
