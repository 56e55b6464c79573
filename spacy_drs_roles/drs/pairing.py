"""Finding the gold DRS of each predicted one."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..files import STANDARD_STREAM, StrPath, check_one_standard_input
from .formats.streams import Memo, load
from .model import Drs


class Pairing(NamedTuple):
    pairs: list[tuple[Drs, Drs]]  # (predicted, gold), in the order of the predictions
    only_predicted: list[Drs]
    only_gold: list[Drs]


def load_pairs(predicted: StrPath, gold: StrPath) -> Pairing:
    """Read two files or folders and pair their DRSs. A folder is read in the other's notation."""
    check_one_standard_input(predicted, gold)
    if Path(gold).is_dir() and not Path(predicted).is_dir():
        predicted_drss = list(load(predicted))
        gold_drss = list(
            load(gold, notation=predicted_drss[0].notation if predicted_drss else None)
        )
    else:
        # Good parsers get half of their documents right to the letter.
        memo: Memo = {}
        gold_drss = list(load(gold, memo=memo))
        notation = gold_drss[0].notation if gold_drss else None
        predicted_drss = list(load(predicted, len(gold_drss), notation, memo))
    return pair_drss(predicted_drss, gold_drss)


def pair_drss(predicted: Iterable[Drs], gold: Iterable[Drs]) -> Pairing:
    """Pair by id where both sides carry ids, and otherwise by position."""
    ours, theirs = list(predicted), list(gold)
    our_name, their_name = _name(ours, "the prediction"), _name(theirs, "the gold")
    filled = [next((drs for drs in side if drs.clauses), None) for side in (ours, theirs)]
    if filled[0] and filled[1] and filled[0].notation is not filled[1].notation:
        raise InputError(
            f"{our_name} is in {filled[0].layout.value}, but {their_name} is in "
            f"{filled[1].layout.value}; both must be in one notation"
        )
    by_id = has_real_ids(ours) and has_real_ids(theirs)
    key = attrgetter("id" if by_id else "own_id")
    if [*map(key, ours)] == [*map(key, theirs)] or not (by_id or _share_own_ids(ours, theirs)):
        if len(ours) != len(theirs):
            counts = f"{our_name} has {len(ours)} DRSs, but {their_name} has {len(theirs)}"
            raise InputError(counts + spare_line(max(ours, theirs, key=len)))
        return Pairing(list(zip(ours, theirs, strict=True)), [], [])
    our_ids, their_ids = _by_id(ours, key), _by_id(theirs, key)
    pairs = [(drs, their_ids[key(drs)]) for drs in ours if key(drs) in their_ids]
    if not pairs:
        raise InputError(
            f"{our_name} ({len(ours)} DRSs) and {their_name} ({len(theirs)} DRSs) "
            "have no document id in common"
        )
    return Pairing(
        pairs,
        [drs for drs in ours if key(drs) not in their_ids],
        [drs for drs in theirs if key(drs) not in our_ids],
    )


def spare_line(drss: list[Drs]) -> str:
    """For a message about too many DRSs: the first or the last, if it may be a title or a note."""
    for drs in drss[:1] + drss[-1:]:
        if not drs.clauses and not drs.id and (words := drs.source.strip()):
            start = words.splitlines()[0][:40]
            return f". Line {drs.line}, {start!r}, holds no DRS but counts as one"
    return ""


def has_real_ids(drss: list[Drs]) -> bool:
    """Whether each DRS has an id, and the ids are no stretch of Boxer's count in part 99."""
    ids = [drs.id for drs in drss if drs.id]
    if not ids or len(ids) < len(drss):
        return False
    if not all(each.startswith("p99/") for each in ids):
        return True
    return any(int(after[-4:]) != int(before[-4:]) + 1 for before, after in pairwise(ids))


def _share_own_ids(ours: list[Drs], theirs: list[Drs]) -> bool:
    """Two tables may count their rows from 0 and from 1, so one must have all the other's ids."""
    first, second = ({drs.own_id for drs in side} for side in (ours, theirs))
    is_unique = len(first) == len(ours) and len(second) == len(theirs)
    return is_unique and None not in first | second and (first <= second or second <= first)


def _by_id(drss: list[Drs], key: Callable[[Drs], str | None]) -> dict[str | None, Drs]:
    found: dict[str | None, Drs] = {}
    for drs in drss:
        if (first := found.setdefault(key(drs), drs)) is not drs:
            place = f"line {first.line}" if first.path == drs.path else first.path
            raise InputError(f"the id {key(drs)} is also at {place}", drs.path, drs.line)
    return found


def _name(drss: list[Drs], fallback: str) -> str:
    """The file that the DRSs came from, if there is just one."""
    path = drss[0].path if drss and drss[0].path == drss[-1].path else None
    return "standard input" if path == STANDARD_STREAM else path or fallback
