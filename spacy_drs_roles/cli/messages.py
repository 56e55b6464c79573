"""Wording that the messages of several commands share."""

from collections.abc import Sequence

_IDS_TO_SHOW = 10


def first_ids(ids: Sequence[str]) -> str:
    return ", ".join(ids[:_IDS_TO_SHOW]) + ", …" * (len(ids) > _IDS_TO_SHOW)
