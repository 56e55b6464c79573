"""`drs-roles report`"""

from pathlib import Path
from typing import Annotated

import typer

from ...drs import infer_release
from ...errors import InputError
from ...merge import EDIT_KINDS, Matching, Merger, Policy
from ..gold import gold_partners, texts_with_gold
from ..inputs import DrssArgument, ReleaseOption, SrlKeyOption, SrlOption, TextOption, open_inputs
from ..language import LangOption
from ..options import GpuOption, ModelOption, OutputOption, ProcessesOption, StrictOption, progress
from .merge_command import (
    CalibrationOption,
    EditsOption,
    MatchingOption,
    NeverInsertOption,
    PolicyOption,
)


def command(
    drss: DrssArgument,
    gold: Annotated[
        Path | None, typer.Option(help="The gold DRSs, for scores and an error analysis.")
    ] = None,
    text: TextOption = None,
    model: ModelOption = None,
    srl: SrlOption = None,
    srl_key: SrlKeyOption = None,
    policy: PolicyOption = Policy.EVIDENCE,
    never_insert: NeverInsertOption = "",
    calibration: CalibrationOption = None,
    edits: EditsOption = None,
    matching: MatchingOption = Matching.AUTO,
    release: ReleaseOption = None,
    lang: LangOption = None,
    output: OutputOption = None,
    tables: Annotated[
        Path | None,
        typer.Option(help="Also write each table into this folder, as Markdown, CSV and LaTeX."),
    ] = None,
    strict: StrictOption = False,
    seed: Annotated[int, typer.Option(min=0, help="The seed for the gain's interval.")] = 0,
    n_process: ProcessesOption = 1,
    gpu_id: GpuOption = -1,
) -> None:
    """Merge a parser's output, and write an HTML page on what changed and how well.

    Example: drs-roles report parsed.clf --text texts.txt --gold gold.clf -o report.html
    """
    from ...viz.report import Report
    from ...viz.report.analysis import Analyst

    if gold:
        text = texts_with_gold(drss, gold, text, srl, lang)
    with open_inputs(drss, text, model, srl, srl_key, release, n_process, gpu_id, lang) as inputs:
        if not inputs.count:
            raise InputError("there is no DRS in this file", drss)
        merger = Merger(
            policy, inputs.release, never_insert, calibration, edits, matching, inputs.lang
        )
        partners = gold_partners(inputs, gold) if gold else [None] * inputs.count
        analyst = Analyst(merger, release or infer_release(filter(None, partners)), strict)
        pairs = zip(progress(inputs.pairs(), inputs.count), partners, strict=True)
        entries = [analyst.entry(n, *pair, partner) for n, (pair, partner) in enumerate(pairs, 1)]
    settings = {
        "DRSs": inputs.documents.name,
        "gold": gold,
        "roles": srl or model or "the bundled model",
        "texts seen in training": None if inputs.seen is None else f"{inputs.seen:,}",
        "language": merger.lang.name,
        "policy": policy,
        "never inserted": never_insert,
        "calibration": calibration,
        "edits": ", ".join(kind for kind in EDIT_KINDS if kind in merger.edits),
    }
    report = Report(entries, settings, inputs.release, strict, seed)
    if tables:
        report.save_tables(tables)
    report.save_page(output)
