"""Labelling and merging on Ray Data, with one model for each worker."""

import logging
import os
import pickle
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from itertools import groupby
from operator import itemgetter
from typing import Any
from unittest.mock import patch

from ..batching import batches
from ..drs import Drs
from ..errors import DrsRolesError
from ..files import StrPath
from ..lang import DEFAULT_CODE
from ..merge import Merged, Merger
from ..srl.frames import Labelling

TASK_DOCUMENTS = 512
TASK_CHARACTERS = 1_000_000

# A text, its language and set of labels, and its DRS and merger if it is to be merged.
_Item = tuple[str, str, str | None, Any, Merger | None]


@contextmanager
def cluster(address: str | None = None) -> Iterator[None]:
    """Join the Ray cluster at `address`, or the one already joined, or else start a local one."""
    if find_spec("ray") is None:
        raise DrsRolesError(
            'this needs the extra spacy-drs-roles[ray]: in a clone, pip install ".[ray]"'
        )
    import ray

    if ray.is_initialized():
        yield
        return
    if address:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    else:
        _start_local_cluster()
    try:
        yield
    finally:
        ray.shutdown()


def _start_local_cluster() -> None:
    """Left alone, Ray listens on every interface and its API server probes cloud metadata hosts."""
    import ray

    local_only = {
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_BACKEND_LOG_LEVEL": "fatal",
    }
    with ExitStack() as patches:
        patches.enter_context(patch.dict(os.environ, local_only))
        try:
            patches.enter_context(patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False))
            patches.enter_context(patch("ray._private.node.Node.start_api_server"))
        except (AttributeError, ImportError) as error:
            raise DrsRolesError(
                f"we cannot keep a cluster of Ray {ray.__version__} on this machine, so none was "
                "started: install the version that the extra [ray] names, or give an address"
            ) from error
        ray.init("local", include_dashboard=False, logging_level=logging.ERROR, log_to_driver=False)


def label(
    texts: Iterable[str],
    model: StrPath | None = None,
    *,
    address: str | None = None,
    workers: int | None = None,
    gpu: bool = False,
    lang: str = DEFAULT_CODE,
    labels: str | None = None,
) -> Iterator[Labelling]:
    """Label texts, in order. The default is a worker for each CPU, or each GPU, of the cluster."""
    return _run(((text, lang, labels, None, None) for text in texts), model, address, workers, gpu)


def merge(
    documents: Iterable[tuple[str, Drs, Merger]],
    model: StrPath | None = None,
    *,
    address: str | None = None,
    workers: int | None = None,
    gpu: bool = False,
) -> Iterator[Merged]:
    """Label each text and correct its DRS with the merger beside it, in the merger's language."""
    items = ((text, merger.lang.code, None, drs, merger) for text, drs, merger in documents)
    return _run(items, model, address, workers, gpu)


class Worker:
    """Holds one pipeline. A task's result depends on the task alone, so Ray may run it again."""

    def __init__(self, model: StrPath | None, gpu: bool) -> None:
        self.model = model
        self.gpu = gpu

    def __call__(self, row: dict[str, bytes]) -> dict[str, bytes]:
        try:
            return {"result": pickle.dumps(self._process(pickle.loads(row["task"])))}
        except DrsRolesError as error:
            return {"result": pickle.dumps(error)}

    def _process(self, task: list[_Item]) -> list[Labelling | Merged]:
        from .loading import label_in_worker

        results: list[Labelling | Merged] = []
        for (lang, labels, merger), run in groupby(task, itemgetter(1, 2, 4)):
            texts, _, _, drss, _ = zip(*run, strict=True)
            roles = label_in_worker(list(texts), self.model, 0 if self.gpu else -1, lang, labels)
            results += merger.merge_all(zip(drss, roles, strict=True)) if merger else roles
        return results


def _run(
    items: Iterable[_Item],
    model: StrPath | None,
    address: str | None,
    workers: int | None,
    gpu: bool,
) -> Iterator[Any]:
    with cluster(address):
        import pyarrow
        import ray.data

        # The input waits in Ray's object store, which spills to disk, so workers need no files.
        tasks = batches(items, TASK_DOCUMENTS, TASK_CHARACTERS, lambda item: len(item[0]))
        blocks: list[Any] = [
            ray.put(pyarrow.table({"task": [pickle.dumps(task)]})) for task in tasks
        ]
        if not blocks:
            return
        kind = "GPU" if gpu else "CPU"
        available = int(ray.cluster_resources().get(kind, 0))
        if not available:
            raise DrsRolesError(f"the Ray cluster has no {kind}")
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = False
        logging.getLogger("ray.data").setLevel(logging.ERROR)
        is_path = model is not None and os.path.exists(model)
        results = ray.data.from_arrow_refs(blocks).map(
            Worker,
            fn_constructor_args=(os.path.abspath(str(model)) if is_path else model, gpu),
            compute=ray.data.ActorPoolStrategy(
                size=min(workers or available, available, len(blocks))
            ),
            num_cpus=int(not gpu),
            num_gpus=int(gpu),
        )
        for row in results.iter_rows():
            result = pickle.loads(row["result"])
            if isinstance(result, DrsRolesError):
                raise result
            yield from result
