"""Batches that stay small, however large their items are."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any


def batches[Item](
    items: Iterable[Item], count: float = inf, total: float = inf, size: Callable[[Any], int] = len
) -> Iterator[list[Item]]:
    """Close a batch at `count` items, or once their sizes add up to `total`."""
    batch: list[Item] = []
    so_far = 0
    for item in items:
        batch.append(item)
        so_far += size(item) if total < inf else 0
        if len(batch) >= count or so_far >= total:
            yield batch
            batch, so_far = [], 0
    if batch:
        yield batch
