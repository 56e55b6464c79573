"""The workflow's step that finds out, before any training, whether the later steps can run."""

from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import Annotated, Any

import typer

from ...errors import DrsRolesError
from ..options import GpuOption


def check(
    configs: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)],
    setting: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Override a setting of the configs."),
    ] = None,
    wheel: Annotated[bool, typer.Option("--wheel", help="A wheel will be built too.")] = False,
    gpu_id: GpuOption = -1,
) -> None:
    """Check that the configs' encoders, vectors and folders are at hand, and name all that are not.

    Example: drs-roles workflow check configs/bilstm.cfg --set paths.vectors=en_core_web_md
    """
    from spacy.util import is_package, load_config

    from ...pipeline.loading import use_gpu

    use_gpu(gpu_id)
    overrides = dict(one.partition("=")[::2] for one in setting or ())
    lacks = []
    if wheel and not any(distributions(name="build")):
        lacks.append("packaging needs `build`: pip install build")
    for path in configs:
        config = load_config(path, overrides, interpolate=True)
        vectors = config["initialize"]["vectors"]
        if vectors and not (is_package(vectors) or Path(vectors).is_dir()):
            lacks.append(f"{path} needs vectors: python -m spacy download {vectors}")
        lacks += (f"{path} needs {lack}" for lack in _model_lacks(config["components"]))
    if lacks:
        raise DrsRolesError("the workflow could not finish:\n  " + "\n  ".join(lacks))


def _model_lacks(section: dict[str, Any]) -> Iterator[str]:
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _model_lacks(value)
        elif key == "path" and value and not Path(value).exists():
            yield f"{value}, which is not there"
        elif key == "name" and "@architectures" in section:
            from transformers import AutoConfig

            try:
                AutoConfig.from_pretrained(value)
            except OSError, ValueError:
                yield f"the encoder {value}, which is neither a folder, cached nor to be downloaded"
