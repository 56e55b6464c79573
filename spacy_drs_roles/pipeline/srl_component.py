"""The `drs_srl` component."""

import multiprocessing
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..batching import batches
from ..errors import DrsRolesError, InputError
from ..garbage import collection_paused
from ..ml.encoders.transformer import PackedTransformer
from ..ml.head import RoleHead, Wanted
from ..ml.head.decoding import decode
from ..ml.head.inventory import Inventory, labels_in
from ..ml.head.loss import compute_loss
from ..ml.head.targets import make_targets
from ..ml.labeller import Request
from ..ml.shim import NetworkShim
from ..ml.windows import make_batch
from ..srl.frames import CONCEPT_TAGS, PMB, PROPBANK, Labelling
from .bundled import BUNDLED_ENCODER, BUNDLED_WEIGHTS
from .corpus import references
from .docs import set_roles, set_spans

FORMAT_VERSION = 3
BATCH_WORDS = 8192  # bounds memory, whatever the batch size and the length of the Docs
SAMPLE_DOCS = 500  # on which an encoder is pruned

_LOADING = threading.Lock()
_NO_FRAMES_IN_BATCH = (
    "drs_srl learnt nothing from a batch, since no reference had frames. Augmenters and "
    "Example.from_dict drop them: assign reference._.frames again."
)


class RoleLabeller(TrainablePipe):
    """Labels predicates and their arguments, and sets `doc._.frames`.

    With the default model and nothing trained or loaded, it loads the bundled weights when it
    first needs them, so that `spacy train` and `spacy.load` never pay for them.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "drs_srl",
        *,
        label_set: str = PMB,
        spans_key: str | None = None,
        output_tags: Sequence[str] = (),
        scorer: Callable | None = None,
    ) -> None:
        if label_set not in (PMB, PROPBANK):
            raise DrsRolesError(f'labels must be "{PMB}" or "{PROPBANK}", not {label_set!r}')
        self.vocab = vocab
        self.model = model
        self.name = name
        self.label_set = label_set
        self.spans_key = spans_key
        self.output_tags = list(output_tags)
        self.scorer = scorer
        self.cfg: dict[str, Any] = {"version": FORMAT_VERSION}
        self._is_default = model.layers[0].attrs.get("pretrained") == BUNDLED_ENCODER

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels that it writes. Empty for a model that is yet to be trained."""
        if not (self._is_ready or self._is_default and self._language in BUNDLED_WEIGHTS):
            return ()
        return tuple(self.head.inventory.labels[self._written_set])

    @property
    def head(self) -> RoleHead:
        self._load_bundled_if_empty()
        return _shims(self.model)[0].network

    @property
    def transformer(self) -> PackedTransformer:
        self._load_bundled_if_empty()
        encoder = self.model.layers[0]
        if encoder.name != "packed_transformer":
            raise DrsRolesError(f"this needs a PackedTransformer, but {self.name} has none")
        return _shims(encoder)[0].network

    @property
    def _language(self) -> str:
        return "en" if self.vocab.lang in ("xx", None) else str(self.vocab.lang)

    @property
    def _is_ready(self) -> bool:
        return all(shim.is_ready for shim in _shims(self.model))

    @property
    def _written_set(self) -> str:
        known = self.head.inventory.labels
        if self.label_set in known:
            return self.label_set
        if self.label_set == PMB:
            return PROPBANK if PROPBANK in known else next(iter(known))
        raise DrsRolesError(
            "this drs_srl has no PropBank labels, which are bundled for English only. "
            'Leave `labels` at "pmb", or train it on the output of `convert --method propbank`.'
        )

    def _load_bundled_if_empty(self) -> None:
        if self._is_ready or not self._is_default:
            return
        if self._language not in BUNDLED_WEIGHTS:
            raise DrsRolesError(
                f"drs_srl has weights for {', '.join(BUNDLED_WEIGHTS)}, but this pipeline's "
                f"language is {self._language!r}. Use one of those, or train drs_srl for this one."
            )
        with _LOADING:
            if not self._is_ready:
                path = BUNDLED_WEIGHTS[self._language]
                # Through a copy, since loading would also replace the config's settings.
                with _reading_weights(path):
                    loaded = self.model.copy().from_disk(path)
                for shim, source in zip(_shims(self.model), _shims(loaded), strict=True):
                    shim.set_network(source.network)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in batches(stream, batch_size, BATCH_WORDS):
            yield from super().pipe(docs, batch_size=len(docs))

    def predict(self, docs: Iterable[Doc]) -> list[Labelling]:
        # `frame.sense` is read from the concept tags, whatever else is kept.
        tags = list(dict.fromkeys([*self.output_tags, *CONCEPT_TAGS]))
        return self.label(list(docs), [self._written_set], tags)[0]

    @collection_paused()
    def label(
        self, docs: Sequence[Doc], label_sets: Sequence[str], tags: Sequence[str]
    ) -> list[list[Labelling]]:
        """For each label set, each Doc's roles, without its text. The first set gets the tags."""
        head = self.head
        batch = make_batch(docs, head.window_words)
        request = Request(batch, Wanted(label_sets, tags, also_paired=[PROPBANK]))
        with _one_thread_in_workers():
            scores = self.model.predict(request) if batch.windows else ()
            return decode(batch, scores, head.inventory, label_sets)

    def set_annotations(self, docs: Iterable[Doc], labellings: Iterable[Labelling]) -> None:
        for doc, labelling in zip(docs, labellings, strict=True):
            set_roles(doc, labelling)
            if self.spans_key:
                set_spans(doc, self.spans_key, labelling.frames)

    def add_label(self, label: str) -> int:
        """Add a role to the label set that it writes. Training adds new ones by itself."""
        if not isinstance(label, str) or not label:
            raise DrsRolesError(f"a label must be a string such as 'Agent', not {label!r}")
        return self._add_label(self._written_set, label)

    def _add_label(self, label_set: str, label: str) -> int:
        head = self.head
        if label in head.inventory.labels.get(label_set, ()):
            return 0
        head.add_label(label_set, label)
        _shims(self.model)[0].set_network(head)  # its optimizer holds the old parameters
        return 1

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Start afresh from examples with frames. Without any, keep the weights that we have."""
        sample: list[Doc] = []
        labellings: list[Labelling] = []
        previous = None
        for example in get_examples():
            if example is not previous:  # a repeat says nothing new of what is rare
                found = references(example)
                labellings += found
                if any(one.frames for one in found):
                    sample.append(example.predicted)
            previous = example
        inventory = Inventory.learn(labellings, self.model.attrs["tags"])
        if inventory.labels:
            sample = sample[:: max(1, len(sample) // SAMPLE_DOCS)]
            self.model.initialize(X=Request(make_batch(sample), Wanted(())), Y=inventory)
        elif not (self._is_ready or self._is_default):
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
        given = [references(example) for example in examples]
        if not any(given):
            warnings.warn(_NO_FRAMES_IN_BATCH, stacklevel=2)
            return losses
        for label_set, labels in labels_in([one for found in given for one in found]).items():
            for label in labels:
                self._add_label(label_set, label)
        head = self.head
        # A listener must be given every Doc of the batch.
        batch = make_batch([example.predicted for example in examples], head.window_words)
        batch = batch._replace(windows=[w for w in batch.windows if given[w.doc]])
        if not batch.windows:
            return losses
        targets = make_targets(batch.windows, given, head)
        set_dropout_rate(self.model, drop)
        (scores,), backprop = self.model.begin_update(Request(batch, targets.wanted))
        loss = compute_loss(scores, targets, head.inventory)
        backprop(loss)
        if sgd not in (None, False):
            self.finish_update(sgd)
        losses[self.name] += loss.item()
        return losses

    def compress(self) -> None:
        """Turn the weights to 8-bit integers: a quarter of the size, and quicker to run."""
        for shim in _shims(self.model):
            shim.network.compress()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._load_bundled_if_empty()
        return super().to_bytes(exclude=exclude)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._load_bundled_if_empty()
        super().to_disk(path, exclude=exclude)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> RoleLabeller:
        with self._reading(None):
            return super().from_bytes(data, exclude=exclude)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> RoleLabeller:
        with self._reading(path):
            return super().from_disk(path, exclude=exclude)

    @contextmanager
    def _reading(self, path: str | Path | None) -> Iterator[None]:
        try:
            with _reading_weights(path):
                yield
        finally:
            # An earlier version is migrated as it is read, and saved as this one.
            version, self.cfg["version"] = self.cfg["version"], FORMAT_VERSION
            if version > FORMAT_VERSION:
                raise DrsRolesError("this drs_srl was saved by a later spacy-drs-roles; upgrade")


def labeller_of(nlp: Language) -> RoleLabeller:
    return next(pipe for _, pipe in nlp.pipeline if isinstance(pipe, RoleLabeller))


def _shims(model: Model) -> list[NetworkShim]:
    """The head's comes first."""
    return [shim for node in model.walk() for shim in node.shims if isinstance(shim, NetworkShim)]


@contextmanager
def _reading_weights(path: str | Path | None) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # msgpack, safetensors and torch each have their own
        cause = f"the weights of drs_srl are damaged or cut short ({error}); copy or install anew"
        raise InputError(cause, path) from error


@contextmanager
def _one_thread_in_workers() -> Iterator[None]:
    """A forked worker would hang on its parent's threads, and workers share the cores."""
    threads = torch.get_num_threads()
    if threads == 1 or multiprocessing.parent_process() is None:
        yield
        return
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
