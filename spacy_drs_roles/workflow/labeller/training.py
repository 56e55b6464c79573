"""`spacy train`, but able to pick up where an interrupted run stopped."""

import shutil
import sys
from itertools import islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training.initialize import init_nlp
from spacy.training.loop import (
    create_evaluation_callback,
    create_train_batches,
    train_while_improving,
    update_meta,
)
from spacy.util import load_config, load_meta, registry, resolve_dot_names
from thinc.api import fix_random_seed

from ...errors import DrsRolesError

LAST, BEST = "model-last", "model-best"
PROGRESS_KEY = "training_progress"


def length_overrides(config_path: Path, steps: int) -> dict[str, Any]:
    """Overrides that end a run after `steps`, with any warm-up and decay scaled to fit."""
    schedule = load_config(config_path)["training"]["optimizer"]["learn_rate"]
    overrides = {"training.max_steps": steps}
    if isinstance(schedule, dict) and "total_steps" in schedule:
        for key in ("warmup_steps", "total_steps"):
            scaled = schedule[key] * steps // schedule["total_steps"]
            overrides[f"training.optimizer.learn_rate.{key}"] = scaled
    return overrides


def train(config_path: Path, output: Path, overrides: dict[str, Any], gpu_id: int = -1) -> None:
    """Train into `output/model-best`, resuming from a checkpoint of the very same config.

    A resumed run has the weights, the schedule and the order of the data, but not Adam's moments.
    """
    nlp = init_nlp(load_config(config_path, overrides, interpolate=False), use_gpu=gpu_id)
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"], schema=ConfigSchemaTraining)
    train_corpus, dev_corpus = resolve_dot_names(
        config, [settings["train_corpus"], settings["dev_corpus"]]
    )
    if settings["max_steps"] < 1 or settings["max_epochs"] > 0:
        raise DrsRolesError("a resumable run needs training.max_steps, and no training.max_epochs")
    for name in (BEST, LAST):
        _restore(output / name)
    done, best = _resume(nlp, output / LAST)
    optimizer = settings["optimizer"]
    for _ in range(done):
        optimizer.step_schedules()
    fix_random_seed(settings["seed"])
    batches = create_train_batches(nlp, train_corpus, settings["batcher"], settings["max_epochs"])
    evaluate = create_evaluation_callback(nlp, dev_corpus, settings["score_weights"])
    last_step = settings["max_steps"]
    steps = train_while_improving(
        nlp,
        optimizer,
        islice(batches, done, last_step),
        lambda: (0.0, {}),
        dropout=settings["dropout"],
        accumulate_gradient=settings["accumulate_gradient"],
        eval_frequency=last_step,
        patience=0,
        max_steps=0,
        exclude=settings["frozen_components"],
        annotating_components=settings["annotating_components"],
        before_update=settings["before_update"],
    )
    for step, (_, info, _) in enumerate(steps, done + 1):
        if step % settings["eval_frequency"] and step < last_step:
            continue
        score, info["other_scores"] = evaluate()
        update_meta(settings, nlp, info)
        is_best, best = score >= best, max(score, best)
        nlp.meta[PROGRESS_KEY] = {"step": step, "best": best, "finished": step == last_step}
        for name in [BEST, LAST] if is_best else [LAST]:
            _save(nlp, output / name)
        loss = sum(info["losses"].values())
        info["losses"].clear()
        print(
            f"step {step}/{last_step}, {info['seconds']} s: loss {loss:.0f}, dev {100 * score:.2f}",
            file=sys.stderr,
        )


def _resume(nlp: Language, checkpoint: Path) -> tuple[int, float]:
    """Load the checkpoint if this run left it unfinished. Gives its step and its best score."""
    if not (checkpoint / "meta.json").exists():
        return 0, 0.0
    progress = load_meta(checkpoint / "meta.json").get(PROGRESS_KEY)
    is_same_run = load_config(checkpoint / "config.cfg").to_str() == nlp.config.to_str()
    if not progress or progress["finished"] or not is_same_run:
        return 0, 0.0
    nlp.from_disk(checkpoint)
    print(f"Resuming after step {progress['step']}.", file=sys.stderr)
    return progress["step"], progress["best"]


def _save(nlp: Language, path: Path) -> None:
    """The old checkpoint goes only when the new one is in place."""
    partial = path.with_name(f"{path.name}.partial")
    path.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(partial)
    if path.exists():
        shutil.rmtree(_set_aside(path), ignore_errors=True)
        path.rename(_set_aside(path))
    partial.rename(path)
    shutil.rmtree(_set_aside(path), ignore_errors=True)


def _set_aside(path: Path) -> Path:
    return path.with_name(f"{path.name}.previous")


def _restore(path: Path) -> None:
    """Undo a save that was interrupted between its two renames."""
    if not path.exists() and _set_aside(path).exists():
        _set_aside(path).rename(path)
