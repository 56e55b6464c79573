"""Batches that stay small, however long their items are."""

from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

Item = TypeVar("Item", bound=Sized)


def minibatch_within(items: Iterable[Item], count: int, length: int) -> Iterator[list[Item]]:
    """Close a batch at `count` items, or once their lengths add up to `length`."""
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += len(item)
        if len(batch) >= count or total >= length:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
