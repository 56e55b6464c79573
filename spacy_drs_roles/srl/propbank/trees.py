"""Dependency trees of Universal Dependencies, read from CoNLL-U."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ...errors import InputError
from ...files import StrPath
from .columns import blocks

ROOT = -1


@dataclass(slots=True)
class Tree:
    id: str | None = None
    text: str | None = None
    words: list[str] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)  # in lower case
    upos: list[str] = field(default_factory=list)
    governors: list[int] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)  # without subtypes, such as :pass
    children: dict[int, list[int]] = field(default_factory=dict)

    def dependents(self, token: int, *relations: str, within: range | None = None) -> list[int]:
        return [
            child
            for child in self.children.get(token, ())
            if self.relations[child] in relations and (within is None or child in within)
        ]


def read_trees(path: StrPath) -> Iterator[Tree]:
    for line, rows in blocks(path, "\t"):
        tree = Tree()
        for number, row in enumerate(rows, line):
            key, _, value = row[0].partition(" = ")
            if key == "# sent_id":
                tree.id = value.strip()
            elif key == "# text":
                tree.text = value.strip()
            elif row[0].isdecimal() and len(row) == 10 and row[6].isdecimal():
                tree.children.setdefault(int(row[6]) - 1, []).append(len(tree.words))
                tree.words.append(row[1])
                tree.lemmas.append(row[2].lower())
                tree.upos.append(row[3])
                tree.governors.append(int(row[6]) - 1)
                tree.relations.append(row[7].partition(":")[0])
            elif row[0].isdecimal() or not (row[0].startswith("#") or len(row) == 10):
                raise InputError("expected the ten columns of CoNLL-U, with heads", path, number)
        if _size(tree) != len(tree.words):
            raise InputError("the heads of this sentence do not make a tree", path, line)
        if tree.words:
            yield tree


def _size(tree: Tree) -> int:
    """How many tokens can be reached from the root."""
    reached = [ROOT]
    for token in reached:
        reached += tree.children.get(token, ())
    return len(reached) - 1
