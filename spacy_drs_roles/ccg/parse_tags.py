"""`en.parse.tags`, in which a PMB release stores each sentence as a Prolog fact `ccg(N, …).`"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import InputError
from .brackets import LEAF_RULE, SPACE, Scanner, read_tree
from .categories import CATEGORY_PATTERN
from .derivations import Derivation, Word

MAX_FACT_LENGTH = 5_000_000
NO_VALUE = "O"

_QUOTED = r"""'(?:[^'\\\n]++|\\x[0-9a-fA-F]++\\|\\.|'')*+'|"(?:[^"\\\n]++|\\.|"")*+\""""
_PLAIN = r"""[^'"\[\]()]++"""
_GROUP = rf"[\[(](?:{_QUOTED}|{_PLAIN})*+[\])]"
_NESTED_GROUP = rf"[\[(](?:{_QUOTED}|{_PLAIN}|{_GROUP})*+[\])]"
_VALUE = rf"""(?:{_QUOTED}|[^'"\[\](),]++|{_NESTED_GROUP})*+"""
# The token ends at the quote before the attributes, so one that is not escaped does no harm.
_LEAF = re.compile(
    rf"{LEAF_RULE}\(\s*+({CATEGORY_PATTERN})\s*+,\s*+('.{{1,1000}}?'|{_QUOTED}|[^\s,']++)\s*+,"
    rf"\s*+\[({_VALUE}(?:,{_VALUE})*+)\]\s*+\)"
)
_ATTRIBUTE = re.compile(rf"\s*+(?:(\w++)\s*+:\s*+)?({_VALUE}),?")
_ROLE = re.compile(r"[^\s,'\"\[\]]+")
_ESCAPE = re.compile(r"''|\\x([0-9a-fA-F]{1,5})\\|\\u([0-9a-fA-F]{4})|\\(.)")
_OFFSET = re.compile(r"[0-9]{1,9}")

_FACT_LINE = re.compile(r"\s*ccg\(")
_FACT = re.compile(r"ccg\(\s*+([^\s,]++)\s*+,")
_FACT_END = re.compile(r"\)\s*+\.?")
_OTHER_CLAUSES = re.compile(rf"{SPACE}(?:(?::-|id\()[^\n]*+{SPACE})*+")


class NumberedDerivation(NamedTuple):
    number: int | None  # counts from 1 in each document
    derivation: Derivation | InputError


def is_start(line: str) -> bool:
    """Whether a file that starts with this line is in this format."""
    return line.lstrip().startswith((":-", "%", "ccg("))


def parse(lines: Iterable[tuple[int, str]]) -> Iterator[NumberedDerivation]:
    """Yield the sentences of numbered lines. One that cannot be read does not hide the next."""
    fact: list[str] = []
    first_line = length = 0
    for number, line in lines:
        if _FACT_LINE.match(line):
            yield from _read_facts(fact, first_line, length)
            fact, length = [], 0
        if not fact:
            first_line = number
        length += len(line) + 1
        if length <= MAX_FACT_LENGTH:
            fact.append(line)
    yield from _read_facts(fact, first_line, length)


def _read_facts(lines: list[str], first_line: int, length: int) -> Iterator[NumberedDerivation]:
    scanner = Scanner("\n".join(lines).rstrip(), first_line)
    number = None
    try:
        if length > MAX_FACT_LENGTH:
            cause = f"the derivation is longer than {MAX_FACT_LENGTH:,} characters"
            raise InputError(cause, line=first_line)
        while scanner.take(_OTHER_CLAUSES) and scanner.position < len(scanner.text):
            number = None
            number = _integer(scanner.expect(_FACT, "a derivation, 'ccg(1, …',")[1])
            derivation = read_tree(scanner, _read_word)
            scanner.expect(_FACT_END, "the closing ').'")
            yield NumberedDerivation(number, derivation)
    except InputError as error:
        yield NumberedDerivation(number, error)


def _read_word(scanner: Scanner) -> Word:
    line = scanner.line
    leaf = scanner.expect(_LEAF, "a rule or a token, t(category, 'word', [attributes]),")
    attributes = dict(_ATTRIBUTE.findall(leaf[3]))
    synset = _unquote(attributes.get("wordnet", ""))
    return Word(
        text=_unquote(leaf[2]),
        category=scanner.category(leaf[1], line),
        roles=tuple(r for r in _ROLE.findall(attributes.get("verbnet", "")) if r != NO_VALUE),
        semtag=_unquote(attributes.get("sem", "")),
        symbol=_unquote(attributes.get("lemma", "")),
        synset="" if synset == NO_VALUE else synset,
        offset=_integer(_unquote(attributes.get("from", ""))),
    )


def _integer(text: str) -> int | None:
    return int(text) if _OFFSET.fullmatch(text) else None


def _unquote(atom: str) -> str:
    atom = atom.strip()
    if len(atom) < 2 or atom[0] not in "'\"" or atom[-1] != atom[0]:
        return atom
    return _ESCAPE.sub(_unescape, atom[1:-1])


def _unescape(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2]
    if not digits:
        return escape[3] or "'"
    character = chr(int(digits, 16))
    return character if character.isprintable() else "\N{REPLACEMENT CHARACTER}"
