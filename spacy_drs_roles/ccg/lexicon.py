"""What a word does with its arguments, read off its type and its role list.

A word either heads its phrase or passes on the head of one argument. An argument that lacks an
argument of its own has a gap, which the word fills from its other arguments or with itself. That
one rule gives control, raising, relative clauses, questions, reflexives and type raising.
"""

from typing import NamedTuple

from . import english
from .categories import Type, after
from .derivations import Word
from .slots import Shape, Slot, connect, new_shape

NON_FINITE = {"b", "to", "ng", "pt", "pss", "adj"}
SUBORDINATE = {"wq", "qem", "em", "for"}
EVENT_TAGS = {"EXS", "ENS", "EPS", "EFS", "EXG", "EXT", "EXV"}
COORDINATOR_TAGS = {"GRP", "COO", "DIS"}
POSSESSIVE_TAG = "HAS"
# These relate a word to a constant, or mark an expletive.
NOT_ROLES = {"Equal", "Name"}


class Demand(NamedTuple):
    """A role between the phrases that will reach two slots."""

    predicate: Slot
    filler: Slot
    role: str | None  # None if it is that of the filler's preposition
    carrier: int | None = None  # the modifier that brings the role, and belongs to its span


class Entry(NamedTuple):
    shape: Shape
    demands: list[Demand]


def marked_role(word: Word) -> str | None:
    """The role that a preposition or a modifier gives to its phrase."""
    role = next((role for role in word.roles if role not in NOT_ROLES), None)
    return role or english.load().adverb_roles.get(word.text.lower())


def coordinator(type_: Type) -> Shape:
    """Both conjuncts head the phrase, and both get its arguments."""
    shape = new_shape(type_)
    shape.slot.splits = True
    for conjunct in shape.parameters[:2]:
        connect(conjunct, shape.after(2))
    return shape


def silent_word(type_: Type) -> Shape:
    """A type change works as a function word from the old type to the new one."""
    shape = new_shape(type_)
    if type_.parameters[0].skeleton == after(type_).skeleton:
        connect(shape.parameters[0], shape.after(1))
    else:
        main = _modified(type_)
        _Wiring(type_, shape).wire(0 if main is None else main)
    return shape


def look_up(word: Word, index: int, type_: Type) -> Entry:
    if word.semtag in COORDINATOR_TAGS and not word.roles and _joins_equals(type_):
        return Entry(coordinator(type_), [])
    shape = new_shape(type_)
    itself = Slot(head=index)
    main = _main_argument(word, type_)
    wiring = _Wiring(type_, shape, itself if any(map(str.isalnum, word.text)) else None)
    if main is None:
        shape.slot.head = index
    wiring.wire(main, prefers_subject=word.symbol in english.load().subject_control)

    if type_.target.name == "pp" and (word.roles or main is None or not _has(type_, "pp")):
        shape.slot.marker = index
        return Entry(shape, [])
    if wiring.extracted:
        wiring.extracted.marker = index
        return Entry(shape, [])
    if _has_own_roles(word, type_, main):
        return Entry(shape, _own_roles(word, type_, shape, itself))
    return Entry(shape, _brought_roles(word, index, wiring, main))


def _has(type_: Type, name: str) -> bool:
    return any(_is_atom(parameter, name) for parameter in type_.parameters)


def _is_atom(type_: Type, name: str) -> bool:
    return type_.skeleton == name


def _is_verb_phrase(type_: Type) -> bool:
    return type_.skeleton == "(n)s"


def _is_finite_clause(type_: Type) -> bool:
    return type_.target.name == "s" and type_.target.feature not in NON_FINITE


def _joins_equals(type_: Type) -> bool:
    return len(type_.parameters) > 1 and type_.parameters[:2] == (after(type_, 2),) * 2


def _is_verb(word: Word) -> bool:
    return word.part_of_speech == "v" or word.semtag in EVENT_TAGS


def _modified(type_: Type) -> int | None:
    """The argument that a modifier or a raised type gives back, with any gap filled."""
    for index, parameter in enumerate(type_.parameters):
        gaps = len(parameter.parameters) + index + 1 - len(type_.parameters)
        if gaps >= 0 and after(parameter, gaps) == after(type_, index + 1):
            return index
    return None


def _is_light_verb(word: Word, type_: Type) -> bool:
    """Too few roles for its arguments: the one role belongs to the verb that it embeds."""
    nominals = sum(_is_atom(parameter, "n") for parameter in type_.parameters)
    return len(word.roles) == 1 and nominals > 1 and any(map(_is_verb_phrase, type_.parameters))


def _main_argument(word: Word, type_: Type) -> int | None:
    """The argument whose head is the phrase's head, or None if the word itself is."""
    if not type_.parameters:
        return None
    target = type_.target
    modified = _modified(type_)
    targets = [parameter.target for parameter in type_.parameters]
    if target.name == "s":
        if not _is_light_verb(word, type_):
            is_adverb = modified is not None and not target.feature
            if _is_verb(word) and (word.roles or word.synset) and not is_adverb:
                return None
            takes_subject = any(_is_atom(parameter, "n") for parameter in type_.parameters)
            if word.roles and takes_subject and modified is None:
                if target.feature not in SUBORDINATE:
                    return None
        candidates = [i for i, other in enumerate(targets) if other == target][:1] or [
            i for i, other in enumerate(targets) if other.name == "s"
        ]
    elif target.is_nominal:
        is_gerund_or_possessive = _is_verb(word) or word.semtag == POSSESSIVE_TAG
        if word.roles and is_gerund_or_possessive and {target.name, targets[-1].name} == {"np"}:
            if not any(other.name == "s" for other in targets):
                return None
        candidates = [i for i, other in enumerate(targets) if other.name == "n"]
    else:
        candidates = [0]
    if modified is not None:
        return modified
    return candidates[-1] if candidates else None


class _Wiring:
    """Connects the slots of one word."""

    def __init__(self, type_: Type, shape: Shape, itself: Slot | None = None) -> None:
        self.type = type_
        self.shape = shape
        self.itself = itself
        self.antecedents: set[int] = set()  # the arguments that fill a gap
        self.extracted: Slot | None = None  # a gap for a prepositional phrase that the word fills

    def wire(self, main: int | None, prefers_subject: bool = False) -> None:
        parameters = self.shape.parameters
        shared = 0
        if main is not None and main == _modified(self.type):
            shared = len(parameters) - main - 1
            gaps = len(parameters[main].parameters) - shared
            connect(parameters[main].after(gaps), self.shape.after(main + 1))
        elif main is not None:
            self.shape.slot.sources.append(parameters[main].slot)
        # From the last, since an argument that fills a gap brings its own gaps along.
        for index in reversed(range(len(parameters) - shared)):
            gaps = len(parameters[index].parameters) - (shared if index == main else 0)
            if gaps and index not in self.antecedents:
                self._fill_gap(index, prefers_subject, is_modified=index == main and shared > 0)

    def _fill_gap(self, index: int, prefers_subject: bool, is_modified: bool) -> None:
        types = self.type.parameters
        wanted, gap = types[index].parameters[0], self.shape.parameters[index].parameters[0]
        # An object controls before a subject does. What a raised type shares cannot fill its gap.
        earlier = list(range(index))
        later = [] if is_modified else list(range(index + 1, len(types)))
        for other in later + earlier if prefers_subject else earlier + later:
            if types[other].skeleton == wanted.skeleton:
                connect(self.shape.parameters[other], gap)
                self.antecedents.add(other)
                return
        is_controlled = _is_verb_phrase(types[index]) and not _is_finite_clause(types[index])
        if not self.itself or wanted.parameters or is_controlled or types[index].target.name != "s":
            return
        source = self.itself
        if wanted.target.name == "pp":
            self.extracted = gap.slot
            if index and types[0].skeleton == "((n)s)s":
                # "With whom": the question word offers itself to the gap of its own argument.
                source = self.shape.parameters[0].parameters[0].parameters[0].slot
        gap.slot.sources.append(source)


def _has_own_roles(word: Word, type_: Type, main: int | None) -> bool:
    """Whether the role list describes the word's arguments, not its place in another's frame."""
    if main is None:
        return True
    modifies_noun = type_.target.name == "n"
    return modifies_noun and (_is_verb(word) or word.part_of_speech == "a")


def _own_roles(word: Word, type_: Type, shape: Shape, itself: Slot) -> list[Demand]:
    """Roles go to the arguments in order. A prepositional phrase normally brings its own."""
    arguments = [
        (parameter, place.slot)
        for parameter, place in zip(type_.parameters, shape.parameters, strict=True)
        if parameter.target.name != "pr" and not parameter.is_punctuation
    ]
    if len(arguments) > 1 and _is_atom(arguments[-1][0], "s") and _is_verb(word):
        arguments.insert(0, arguments.pop())  # a quotation is listed first, wherever it stands
    demands = [Demand(itself, slot, None) for kind, slot in arguments if _is_atom(kind, "pp")]
    slots = [slot for kind, slot in arguments if not _is_atom(kind, "pp")]
    roles = list(word.roles)
    if demands and len(roles) == len(arguments) and type_.target.feature != "pss":
        # The list has a role for each prepositional phrase too, unless that has its own.
        listed = zip(arguments, roles, strict=True)
        return demands + [Demand(itself, slot, role) for (_, slot), role in listed]
    return demands + [Demand(itself, slot, role) for slot, role in zip(slots, roles, strict=False)]


def _brought_roles(word: Word, index: int, wiring: _Wiring, main: int | None) -> list[Demand]:
    """The role that a modifier, a possessive or a light verb adds to the head that it passes on."""
    types, places = wiring.type.parameters, wiring.shape.parameters
    assert main is not None
    head = places[main].slot
    last = main if main == _modified(wiring.type) else len(types)
    others = [i for i in range(last) if i != main]
    role = marked_role(word) if word.roles else None
    if others and types[main].target.is_nominal and _is_finite_clause(types[others[-1]]):
        # "Whose" and "where" relate the noun that they modify to their own first argument.
        return [Demand(places[0].slot, head, role)] if role else []
    if (
        others
        and role
        and word.semtag != POSSESSIVE_TAG
        and wiring.type.target.feature in ("wq", "qem")
    ):
        if last == len(types):
            return []  # "how many" asks about its noun, and is no part of the verb's frame
    free = [i for i in others if i not in wiring.antecedents]
    if others and not free:
        return [Demand(places[others[0]].slot, Slot(head=index), role)] if role else []
    filler = places[free[0]].slot if free else Slot(head=index)
    if free and _is_atom(types[free[0]], "pp"):
        return [Demand(head, filler, role, index)]
    if _is_light_verb(word, wiring.type) and last == len(types):
        return [Demand(head, filler, role)] if role else []
    if not role and free:
        filler = Slot([filler], marker=index)  # a bare "by" or "of" may yet matter
    return [Demand(head, filler, role, index)] if role or free else []
