"""The `drs_srl` component."""

import multiprocessing
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, cast

import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..batching import batches
from ..errors import DrsRolesError
from ..garbage import collection_paused
from ..ml.decoding import Prediction, decode
from ..ml.inventory import Inventory
from ..ml.labeller import Request
from ..ml.shim import NetworkShim
from ..ml.targets import compute_loss, make_targets
from ..ml.windows import make_batch
from ..srl.frames import Labelling
from .docs import has_roles, on_tokens_of, set_roles, to_labelling
from .factories import BUNDLED_ENCODER

BUNDLED_WEIGHTS = Path(__file__).parents[1] / "data" / "labeller" / "model"
FORMAT_VERSION = 1
BATCH_WORDS = 8192  # bounds memory, whatever the batch size and the length of the Docs
SAMPLE_DOCS = 10


class RoleLabeller(TrainablePipe):
    """Labels predicates and their arguments, and sets `doc._.frames`.

    With the default model and nothing trained or loaded, it loads the bundled weights when it
    first needs them. Loading them sooner would leak them into `spacy train`.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "drs_srl",
        *,
        output_tags: Sequence[str] = (),
        scorer: Callable | None = None,
    ) -> None:
        self.vocab = vocab
        self.model = model
        self.name = name
        self.output_tags = list(output_tags)
        self.scorer = scorer
        self.cfg: dict[str, Any] = {"version": FORMAT_VERSION}

    @property
    def labels(self) -> tuple[str, ...]:
        """Empty until the weights are there."""
        return tuple(self._head.network.inventory.labels) if self._head.is_ready else ()

    @property
    def _head(self) -> NetworkShim:
        return cast(NetworkShim, self.model.shims[0])

    @property
    def _takes_bundled_weights(self) -> bool:
        return self.model.layers[0].attrs.get("pretrained") == BUNDLED_ENCODER

    def _load_bundled_if_empty(self) -> None:
        if self._head.is_ready or not self._takes_bundled_weights:
            return
        if self.vocab.lang not in ("en", "xx", None):
            raise DrsRolesError(
                f"the bundled weights of drs_srl are for English, but this pipeline's language is "
                f"{self.vocab.lang!r}. Use an English pipeline, or train drs_srl for this one."
            )
        self.model.from_disk(BUNDLED_WEIGHTS)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in batches(stream, batch_size, BATCH_WORDS):
            yield from super().pipe(docs, batch_size=len(docs))

    @collection_paused()
    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        if multiprocessing.parent_process() is not None:
            # A forked worker would hang on its parent's threads, and workers share the cores.
            torch.set_num_threads(1)
        self._load_bundled_if_empty()
        inventory = self._head.network.inventory
        batch = make_batch(list(docs))
        scores = self.model.predict(Request(batch, self.output_tags)) if batch.windows else ()
        return decode(batch, scores, inventory)

    def set_annotations(self, docs: Iterable[Doc], predictions: Iterable[Prediction]) -> None:
        for doc, prediction in zip(docs, predictions, strict=True):
            roles = Labelling("", [], [], prediction.frames, candidates=prediction.candidates)
            roles.tags = prediction.tags
            set_roles(doc, roles)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Start afresh from examples with frames. Without any, keep the weights that we have."""
        sample: list[Doc] = []

        def references() -> Iterator[Labelling]:
            for example in get_examples():
                if has_roles(example.reference):
                    reference = _reference(example)
                    if reference.frames and len(sample) < SAMPLE_DOCS:
                        sample.append(example.predicted)
                    yield reference

        inventory = Inventory.learn(references(), self.model.attrs["tags"])
        if inventory.labels:
            self.model.initialize(X=Request(make_batch(sample), ()), Y=inventory)
        elif not (self._head.is_ready or self._takes_bundled_weights):
            raise DrsRolesError(
                "drs_srl found no frames to learn from: make the data with `drs-roles convert`, "
                "or set doc._.frames on the references and save them with store_user_data=True"
            )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the examples whose references have been given frames, even none."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "RoleLabeller.update")
        # A listener must be given every Doc of the batch.
        batch = make_batch([example.predicted for example in examples])
        is_labelled = [has_roles(example.reference) for example in examples]
        batch = batch._replace(windows=[w for w in batch.windows if is_labelled[w.doc]])
        if not batch.windows:
            return losses
        self._load_bundled_if_empty()
        head = self._head.network
        references = [_reference(example) for example in examples]
        targets = make_targets(batch.windows, references, head.inventory, head.device)
        set_dropout_rate(self.model, drop)
        request = Request(batch, list(head.inventory.tags), targets.pairs)
        (scores,), backprop = self.model.begin_update(request)
        loss = compute_loss(scores, targets)
        backprop(loss)
        if sgd not in (None, False):
            self.finish_update(sgd)
        losses[self.name] += loss.item()
        return losses

    def compress(self) -> None:
        """Turn the weights to 8-bit integers: a quarter of the size, and quicker to run."""
        for node in self.model.walk():
            for shim in node.shims:
                if isinstance(shim, NetworkShim):
                    shim.network.compress()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._load_bundled_if_empty()
        return super().to_bytes(exclude=exclude)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._load_bundled_if_empty()
        super().to_disk(path, exclude=exclude)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "RoleLabeller":
        return super().from_bytes(data, exclude=exclude)._check_version()

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "RoleLabeller":
        return super().from_disk(path, exclude=exclude)._check_version()

    def _check_version(self) -> "RoleLabeller":
        if self.cfg["version"] > FORMAT_VERSION:
            raise DrsRolesError("this drs_srl was saved by a later spacy-drs-roles; upgrade")
        return self


def _reference(example: Example) -> Labelling:
    return on_tokens_of(example.predicted, to_labelling(example.reference))
