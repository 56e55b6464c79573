"""`drs-roles calibrate`"""

from pathlib import Path
from typing import Annotated

import typer

from ...drs import infer_release
from ...errors import InputError
from ..gold import gold_partners, texts_with_gold
from ..inputs import DrssArgument, ReleaseOption, SrlKeyOption, SrlOption, TextOption, open_inputs
from ..language import LangOption
from ..options import GpuOption, ModelOption, OutputOption, ProcessesOption, progress


def command(
    drss: DrssArgument,
    gold: Annotated[Path, typer.Argument(help="The gold DRSs of the same documents.")],
    text: TextOption = None,
    model: ModelOption = None,
    srl: SrlOption = None,
    srl_key: SrlKeyOption = None,
    release: ReleaseOption = None,
    lang: LangOption = None,
    output: OutputOption = None,
    n_process: ProcessesOption = 1,
    gpu_id: GpuOption = -1,
) -> None:
    """Fit the merger to one parser, from its output on a dev set and the gold.

    Example: drs-roles calibrate dev.clf gold.clf --text dev.txt -o parser.json
    """
    from ...merge.alignment.beliefs import has_probabilities
    from ...merge.calibration.outcomes import FOLDS, Study
    from ...merge.calibration.regression import calibrate

    text = texts_with_gold(drss, gold, text, srl, lang)
    with open_inputs(drss, text, model, srl, srl_key, release, n_process, gpu_id, lang) as inputs:
        partners = gold_partners(inputs, gold)
        pairs = zip(progress(inputs.pairs(), inputs.count), partners, strict=True)
        documents = [(ours, labelling, theirs) for (ours, labelling), theirs in pairs if theirs]
    if not any(has_probabilities(labelling) for _, labelling, _ in documents):
        raise InputError("there are no roles with probabilities, so there is nothing to fit", srl)
    release = inputs.release or infer_release(each for _, _, each in documents)
    study = Study(documents, release, inputs.lang)
    result = calibrate(study)
    result.calibration.save(output)
    typer.echo(
        f"F1 before merging: {100 * study.baseline:.2f} on {len(documents):,} documents\n"
        f"Gain with the default calibration: {result.default_gain:+.2f}\n"
        f"Gain when fitted, cross-validated in {FOLDS} folds: {result.fitted_gain:+.2f}\n"
        + (
            "The fit does not beat the default, so the default is kept."
            if result.is_default
            else "The fitted calibration is written."
        ),
        err=True,
    )
