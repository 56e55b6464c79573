"""The JSON Lines of the paper's labellers: `[predicate, first, last, role]` for each sentence."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from ...errors import InputError
from ..frames import Argument, Frame, Labelling, split_label
from ..jsonl import Record, expect, token_index
from ..tokens import from_words
from .tsv import PREDICATE

GOLD_KEY = "srl"
PREDICTED_KEY = "predicted_srl"

Role = tuple[int, int, int, str]


def is_record(record: Record) -> bool:
    return "sentences" in record and "frames" not in record


def from_dict(record: Record, key: str | None = None) -> Labelling:
    """Read the roles under `key`: by default the predictions, or the gold if there are none."""
    key = key or (PREDICTED_KEY if PREDICTED_KEY in record else GOLD_KEY)
    if key not in record:
        raise InputError(f'there is no key "{key}"; the keys are {", ".join(record)}')
    sentences = [
        [expect(word, str, "a token") for word in expect(sentence, list, "a sentence")]
        for sentence in expect(record["sentences"], list, '"sentences"')
    ]
    labelling = from_words([word for sentence in sentences for word in sentence])
    size = len(labelling.tokens)
    arguments: dict[int, list[Argument]] = {}
    roles = _roles(expect(record[key], list, f'"{key}"'), [len(words) for words in sentences])
    for predicate, first, last, label in roles:
        found = arguments.setdefault(token_index(predicate, size, "a predicate"), [])
        if not 0 <= first <= last < size:
            raise InputError(f"the span from {first} to {last} is not within the {size} tokens")
        if label != PREDICATE:
            role, inverse = split_label(label)
            found.append(Argument(role, last, first, last + 1, None, inverse, (), first == last))
    labelling.frames = [Frame(index, tuple(arguments[index])) for index in sorted(arguments)]
    return labelling


def _roles(items: list[Any], lengths: list[int]) -> Iterator[Role]:
    """The roles in the document's positions.

    Some records have a list for each sentence. Others leave the first sentence's roles bare, or
    leave a sentence without roles out.
    """
    lists = [expect(item, list, "a role or a sentence's roles") for item in items]
    bare = [_role(item) for item in lists if item and not isinstance(item[0], list)]
    nested = [list(map(_role, item)) for item in lists if not item or isinstance(item[0], list)]
    if bare or (len(nested) == len(lengths) - 1 and all(map(_fit, nested, lengths[1:]))):
        nested.insert(0, bare)
    if any(nested[len(lengths) :]):
        raise InputError(f"there are roles for {len(nested)} sentences, but {len(lengths)} of them")
    for roles, length, start in zip(nested, lengths, accumulate([0, *lengths]), strict=False):
        # Positions past the sentence's end count from the start of the document.
        shift = start if _fit(roles, length) else 0
        for predicate, first, last, label in roles:
            yield predicate + shift, first + shift, last + shift, label


def _fit(roles: list[Role], length: int) -> bool:
    return all(0 <= position < length for role in roles for position in role[:3])


def _role(item: object) -> Role:
    if not isinstance(item, list) or [type(field) for field in item] != [int, int, int, str]:
        raise InputError("a role must be [predicate, first token, last token, label]")
    return item[0], item[1], item[2], item[3]
