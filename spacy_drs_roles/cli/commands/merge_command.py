"""`drs-roles merge`"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from ...drs import Drs, Notation, dump
from ...files import open_output
from ...merge import EDIT_KINDS, Matching, Merged, Merger, Policy
from ..inputs import DrssArgument, ReleaseOption, SrlKeyOption, SrlOption, TextOption, open_inputs
from ..language import LangOption
from ..options import GpuOption, ModelOption, OutputOption, ProcessesOption, progress

PolicyOption = Annotated[
    Policy, typer.Option(help="Weigh the evidence, or follow the paper's rules.")
]
NeverInsertOption = Annotated[
    str, typer.Option(metavar="A,B", help="Roles that no edit may write.", show_default=False)
]
CalibrationOption = Annotated[
    Path | None, typer.Option(help="A file from drs-roles calibrate. Default: the bundled one.")
]
EditsOption = Annotated[
    str | None,
    typer.Option(
        metavar="A,B",
        help=f"The kinds of edit to make, of {', '.join(EDIT_KINDS)}; roles stands for the "
        "last six. Default: the calibration's.",
    ),
]
MatchingOption = Annotated[
    Matching, typer.Option(help="Match by anchors (token), by concepts, or as each DRS allows.")
]


class Tally:
    """The closing count."""

    def __init__(self) -> None:
        self.documents = self.edited = self.repaired = self.ill_formed = self.foreign = 0
        self.has_clauses = False
        self.kinds: Counter[str] = Counter()

    def add(self, merged: Merged) -> None:
        self.documents += 1
        self.edited += bool(merged.edits)
        self.repaired += merged.repaired is not None
        self.ill_formed += merged.ill_formed
        self.foreign += merged.foreign
        self.has_clauses |= merged.drs.notation is Notation.CLAUSES
        self.kinds.update(edit.kind for edit in merged.edits)

    def summary(self, release: str | None) -> str:
        kinds = ", ".join(f"{self.kinds[kind]:,} {kind}" for kind in EDIT_KINDS if self.kinds[kind])
        lines = [
            f"Merged {_counted(self.documents, 'document')}"
            + (f" of PMB {release}: " if release else ": ")
            + _counted(self.kinds.total(), "edit")
            + (f" in {_counted(self.edited, 'document')} ({kinds})." if kinds else ".")
        ]
        if self.repaired:
            lines.append(f"Repaired {_counted(self.repaired, 'ill-formed DRS')}.")
        if self.ill_formed:
            lines.append(f"Left {_counted(self.ill_formed, 'ill-formed or dummy DRS')} unchanged.")
        if self.foreign:
            lines.append(f"Left {_counted(self.foreign, 'DRS')} unedited for not fitting the text.")
        if self.has_clauses and not release:
            lines.append(
                "The DRSs don't show their release; --release allows the edits that need it."
            )
        return "\n".join(lines)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def command(
    drss: DrssArgument,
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
    log: Annotated[
        Path | None, typer.Option(help="Write each edit and its reason here, as JSON Lines.")
    ] = None,
    n_process: ProcessesOption = 1,
    gpu_id: GpuOption = -1,
) -> None:
    """Repair a DRS parser's output, and correct its names, concepts, senses and roles.

    Example: drs-roles merge parsed.clf --text texts.txt -o corrected.clf
    """
    tally = Tally()
    with (
        open_inputs(drss, text, model, srl, srl_key, release, n_process, gpu_id, lang) as inputs,
        open_output(log) if log else nullcontext() as log_file,
    ):
        merger = Merger(
            policy, inputs.release, never_insert, calibration, edits, matching, inputs.lang
        )

        def corrected() -> Iterator[Drs]:
            for merged in merger.merge_all(progress(inputs.pairs(), inputs.count)):
                tally.add(merged)
                for edit in merged.edits if log_file else ():
                    record = {"document": tally.documents, "id": merged.drs.id, **edit.to_dict()}
                    print(json.dumps(record, ensure_ascii=False), file=log_file)
                yield merged.drs

        dump(corrected(), output)
    typer.echo(tally.summary(inputs.release), err=True)
