"""Teachers' labels for a student to learn from, and a student's weights for the wheel."""

import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ...batching import batches
from ...files import open_output, read_texts, replacing
from ...ml.encoders.pruning import prune_blocks
from ...ml.windows import make_batch
from ...pipeline.corpus import by_text
from ...pipeline.docs import on_tokens_of, to_labelling
from ...pipeline.loading import load_pipeline
from ...pipeline.srl_component import BATCH_WORDS, RoleLabeller, labeller_of
from ...srl import jsonl
from ...srl.frames import PMB, PROPBANK, Labelling
from .pooling import average, overrule

SHARD_TEXTS = 2000

Lesson = tuple[str, list[Labelling]]  # a text, and whatever gold it has


def read_lessons(path: Path, limit: int | None = None) -> list[Lesson]:
    """The first lines of a text file, which come best first, or a sample of a `.jsonl` file."""
    if path.suffix != ".jsonl":
        return [(text, []) for text in islice(read_texts(path), limit)]
    lessons = [(gold[0].text, gold) for gold in by_text(jsonl.load(path))]
    return random.Random(0).sample(lessons, limit) if limit and limit < len(lessons) else lessons


def teach(
    teachers: Sequence[Path], lessons: Sequence[Lesson], output: Path, gpu_id: int = -1
) -> None:
    """Write the teachers' mean probabilities, in shards. Finished shards stay."""
    pipelines = [load_pipeline(teacher, gpu_id) for teacher in teachers]
    labellers = list(map(labeller_of, pipelines))
    identity = b"".join((teacher / "meta.json").read_bytes() for teacher in teachers)
    shards = {}
    for number, shard in enumerate(batches(lessons, SHARD_TEXTS)):
        digest = sha256(identity + repr(shard).encode()).hexdigest()[:12]
        shards[output / f"shard-{number:04}-{digest}.jsonl"] = shard
    for stale in set(output.glob("shard-*.jsonl")) - set(shards):
        stale.unlink()
    for number, (path, shard) in enumerate(shards.items(), 1):
        if not path.exists():
            docs = ((pipelines[0].make_doc(text), gold) for text, gold in shard)
            with open_output(path) as file:
                for batch in batches(docs, total=BATCH_WORDS, size=lambda pair: len(pair[0])):
                    jsonl.dump(_taught(labellers, batch), file)
        print(f"shard {number}/{len(shards)}", file=sys.stderr)


def _taught(
    labellers: Sequence[RoleLabeller], batch: Sequence[tuple[Doc, list[Labelling]]]
) -> Iterator[Labelling]:
    """Each text's labellings: one for each label set that a teacher or the gold has."""
    docs = [doc for doc, _ in batch]
    opinions: dict[str, list[list[Labelling]]] = {}
    for labeller in labellers:
        names = [name for name in (PMB, PROPBANK) if name in labeller.head.inventory.labels]
        found = labeller.label(docs, names, labeller.model.attrs["tags"])
        for name, labellings in zip(names, found, strict=True):
            opinions.setdefault(name, []).append(labellings)
    for i, (doc, given) in enumerate(batch):
        blank = to_labelling(doc)
        gold = {one.label_set: on_tokens_of(doc, one) for one in given}
        for name, by_teacher in opinions.items():
            mean = average([labellings[i] for labellings in by_teacher])
            mean = replace(mean, text=blank.text, tokens=blank.tokens, offsets=blank.offsets)
            yield overrule(mean, gold.pop(name)) if name in gold else mean
        yield from gold.values()


def prune(
    student: Path,
    texts: Sequence[str],
    output: Path,
    heads: Sequence[int],
    inner_width: Sequence[int],
    whole_words: bool = False,
) -> None:
    """Cut a trained labeller's encoder, keeping what matters most on the texts."""
    nlp = load_pipeline(student)
    network = labeller_of(nlp).transformer
    network.prepare_training(dropout=0.0)
    network.spec["whole_words"] |= whole_words
    prune_blocks(network, make_batch(list(map(nlp.make_doc, texts))), heads, inner_width)
    _save(nlp, output)


def bundle(student: Path, pipeline: Path, weights: Path | None) -> None:
    """Compress a labeller, and save it with a merger. `weights` gets the bare model as well."""
    nlp = load_pipeline(student)
    labeller = labeller_of(nlp)
    labeller.compress()
    nlp.add_pipe("drs_merger")
    _save(nlp, pipeline)
    if weights is not None:
        with replacing(weights) as temporary:
            labeller.model.to_disk(temporary)


def _save(nlp: Language, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(path)
