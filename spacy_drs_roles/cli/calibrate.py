"""`drs-roles calibrate`"""

from pathlib import Path
from typing import Annotated

import typer

from ..drs import Drs, infer_release, load, pair_drss
from ..errors import InputError
from ..files import STANDARD_STREAM
from .inputs import (
    DrssArgument,
    ReleaseOption,
    SrlKeyOption,
    SrlOption,
    TextOption,
    open_inputs,
)
from .options import GpuOption, ModelOption, OutputOption, ProcessesOption, progress


def command(
    drss: DrssArgument,
    gold: Annotated[Path, typer.Argument(help="The gold DRSs of the same documents.")],
    text: TextOption = None,
    model: ModelOption = None,
    srl: SrlOption = None,
    srl_key: SrlKeyOption = None,
    release: ReleaseOption = None,
    output: OutputOption = None,
    n_process: ProcessesOption = 1,
    gpu_id: GpuOption = -1,
) -> None:
    """Fit the merger to one parser, from its output on a dev set and the gold.

    Example: drs-roles calibrate dev.clf gold.clf --text dev.txt -o parser.json
    """
    from ..merge.beliefs import has_probabilities
    from ..merge.fitting import calibrate
    from ..merge.mismatch import check_texts
    from ..merge.outcomes import FOLDS, Study
    from ..merge.pairing import carries_texts

    if str(gold) == STANDARD_STREAM and STANDARD_STREAM in map(str, (drss, text, srl)):
        raise InputError("only one of the inputs can be standard input")
    if text is None and not carries_texts(drss) and carries_texts(gold):
        text = gold
    with open_inputs(drss, text, model, srl, srl_key, release, n_process, gpu_id) as inputs:
        pairs = list(progress(inputs.pairs(), inputs.count))
    if not any(has_probabilities(labelling) for _, labelling in pairs):
        raise InputError("there are no roles with probabilities, so there is nothing to fit", srl)
    parsed: list[Drs] = [drs for drs, _ in pairs]
    labellings = {id(drs): labelling for drs, labelling in pairs}
    pairing = pair_drss(parsed, load(gold, notation=parsed[0].notation))
    if pairing.only_predicted or pairing.only_gold:
        counts = len(pairing.only_predicted), len(pairing.only_gold)
        typer.echo("Without a partner: {} of the parser's DRSs, {} gold.".format(*counts), err=True)
    documents = [(ours, labellings[id(ours)], theirs) for ours, theirs in pairing.pairs]
    check_texts(
        ((theirs, each.text) for _, each, theirs in documents), str(text or drss), str(gold)
    )
    study = Study(documents, inputs.release or infer_release(each for _, each in pairing.pairs))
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
