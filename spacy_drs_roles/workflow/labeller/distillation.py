"""A teacher's labels for unlabelled texts, and a student's weights for the wheel."""

import sys
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from spacy.language import Language

from ...files import open_output, replacing
from ...pipeline.docs import to_labelling
from ...pipeline.labeller import RoleLabeller
from ...pipeline.loading import load_pipeline
from ...srl import jsonl

SHARD_TEXTS = 2000


def teach(teacher: Path, texts: Sequence[str], output: Path, gpu_id: int = -1) -> None:
    """Write the teacher's labels, with their probabilities, in shards. Finished shards stay."""
    nlp = load_pipeline(teacher, gpu_id)
    labeller = _labeller(nlp)
    labeller.compress()
    labeller.output_tags = labeller.model.attrs["tags"]
    identity = (teacher / "meta.json").read_bytes()
    shards = {}
    for number, start in enumerate(range(0, len(texts), SHARD_TEXTS)):
        shard = texts[start : start + SHARD_TEXTS]
        digest = sha256(identity + "\n".join(shard).encode()).hexdigest()[:12]
        shards[output / f"shard-{number:04}-{digest}.jsonl"] = shard
    for stale in set(output.glob("shard-*.jsonl")) - set(shards):
        stale.unlink()
    for number, (path, shard) in enumerate(shards.items(), 1):
        if not path.exists():
            with open_output(path) as file:
                jsonl.dump(map(to_labelling, nlp.pipe(shard, batch_size=SHARD_TEXTS)), file)
        print(f"shard {number}/{len(shards)}", file=sys.stderr)


def bundle(student: Path, pipeline: Path, weights: Path | None) -> None:
    """Compress a labeller, and save it with a merger. `weights` gets the bare model as well."""
    nlp = load_pipeline(student)
    labeller = _labeller(nlp)
    labeller.compress()
    nlp.add_pipe("drs_merger")
    pipeline.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(pipeline)
    if weights is not None:
        with replacing(weights) as temporary:
            labeller.model.to_disk(temporary)


def _labeller(nlp: Language) -> RoleLabeller:
    return next(pipe for _, pipe in nlp.pipeline if isinstance(pipe, RoleLabeller))
