"""What a word means for roles: whether it heads its phrase, and where its role list goes."""

from typing import NamedTuple

from ..lang.word_lists import CcgWords
from .categories import Type, after
from .derivations import Word
from .slots import Shape, Slot
from .wiring import (
    CLAUSE,
    NOMINAL,
    PREPOSITIONAL,
    VERB_PHRASE,
    Wiring,
    coordinator,
    is_finite,
    modified_argument,
)

PARTICLE = "pr"
PASSIVE = "pss"
SUBORDINATE = {"wq", "qem", "em", "for"}

EVENT_TAGS = {"EXS", "ENS", "EPS", "EFS", "EXG", "EXT", "EXV"}
COORDINATOR_TAGS = {"GRP", "COO", "DIS"}
APPOSITION_TAGS = {"EQU", "APP", "REL"}
POSSESSIVE_TAG = "HAS"
QUANTITY = "Quantity"
PART_ROLES = {"PartOf", "SubOf"}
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


def look_up(word: Word, index: int, type_: Type, coordinates: bool, known: CcgWords) -> Entry:
    """The slots of the sentence's word number `index`, and the roles between them."""
    is_conjunction = word.semtag in COORDINATOR_TAGS and not word.roles and _joins_equals(type_)
    if is_conjunction or (coordinates and not _is_apposition(word, type_)):
        return Entry(coordinator(type_), [])
    itself = Slot(head=index)
    main = 1 if coordinates else _main_argument(word, type_)
    subject_controls = word.symbol in known.subject_control
    wiring = Wiring(type_, main, itself if word.has_letters else None, subject_controls)
    shape = wiring.shape
    if main is None:
        shape.slot.head = index

    if type_.target.name == PREPOSITIONAL:
        if word.roles or not _count(type_, PREPOSITIONAL):
            shape.slot.marker = index
        return Entry(shape, [])
    if wiring.own_gap:
        if any(p.parameters and p.parameters[0].skeleton == PREPOSITIONAL for p in wiring.types):
            wiring.own_gap.marker = index
        return Entry(shape, [])
    # Before a noun, an adjective or a participle still has the noun as its argument.
    if main is None or (
        type_.target.name == "n" and (_is_verb(word) or word.part_of_speech == "a")
    ):
        return Entry(shape, _own_roles(word, type_, shape, itself))
    return Entry(shape, _brought_roles(word, index, type_, wiring, main, known))


def marked_role(word: Word, known: CcgWords) -> str | None:
    """The role that a preposition or a modifier gives to its phrase."""
    roles = [role for role in word.roles if role not in NOT_ROLES]
    return roles[0] if len(roles) == 1 else known.adverb_roles.get(word.text.lower())


def passive_agent(word: Word, type_: Type) -> str | None:
    """A passive may keep the active's list, whose last role none of its arguments takes."""
    taken = sum(p.skeleton not in (PREPOSITIONAL, PARTICLE) for p in type_.parameters)
    return word.roles[-1] if type_.target.feature == PASSIVE and word.roles[taken:] else None


def _count(type_: Type, skeleton: str) -> int:
    return sum(parameter.skeleton == skeleton for parameter in type_.parameters)


def _joins_equals(type_: Type) -> bool:
    return len(type_.parameters) > 1 and type_.parameters[:2] == (after(type_, 2),) * 2


def _is_apposition(word: Word, type_: Type) -> bool:
    return word.semtag in APPOSITION_TAGS and type_.parameters[0].skeleton == NOMINAL


def _is_verb(word: Word) -> bool:
    return word.part_of_speech == "v" or word.semtag in EVENT_TAGS


def _is_light_verb(word: Word, type_: Type) -> bool:
    """Too few roles for its arguments: the one role belongs to the verb that it embeds."""
    return len(word.roles) == 1 and _count(type_, NOMINAL) > 1 and _count(type_, VERB_PHRASE) > 0


def _main_argument(word: Word, type_: Type) -> int | None:
    """The argument whose head is the phrase's head, or None if the word itself is."""
    if not type_.parameters or _is_predicate(word, type_):
        return None
    if (modified := modified_argument(type_)) is not None:
        return modified
    targets = [parameter.target for parameter in type_.parameters]
    name = "n" if type_.target.is_nominal else type_.target.name
    if name == CLAUSE and type_.target in targets:
        return targets.index(type_.target)
    if name in ("n", CLAUSE):
        return max((i for i, target in enumerate(targets) if target.name == name), default=None)
    return 0


def _is_predicate(word: Word, type_: Type) -> bool:
    """Whether a word heads its phrase, even if it has the type of a function word."""
    target = type_.target
    is_modifier = modified_argument(type_) is not None
    if target.name == "np":
        # A gerund, or a possessive without its noun.
        takes_phrases = all(parameter.target.name == "np" for parameter in type_.parameters)
        return (
            takes_phrases and bool(word.roles) and (_is_verb(word) or word.semtag == POSSESSIVE_TAG)
        )
    if target.name != CLAUSE or _is_light_verb(word, type_):
        return False
    if _is_verb(word) and (word.roles or word.synset):
        return bool(target.feature) or not is_modifier
    has_subject = _count(type_, NOMINAL) > 0 and target.feature not in SUBORDINATE
    return bool(word.roles) and has_subject and not is_modifier


def _own_roles(word: Word, type_: Type, shape: Shape, itself: Slot) -> list[Demand]:
    """Roles go to the arguments in order. A prepositional phrase normally brings its own."""
    arguments = [
        (parameter.skeleton, place.slot)
        for parameter, place in zip(type_.parameters, shape.parameters, strict=True)
        if parameter.skeleton != PARTICLE and not parameter.is_punctuation
    ]
    if arguments and arguments[-1][0] == CLAUSE and _is_verb(word):
        arguments.insert(0, arguments.pop())  # a quotation is listed first, wherever it stands
    demands = [Demand(itself, slot, None) for kind, slot in arguments if kind == PREPOSITIONAL]
    is_active = type_.target.name == CLAUSE and type_.target.feature != PASSIVE
    lists_prepositions = is_active and len(word.roles) == len(arguments)
    slots = [slot for kind, slot in arguments if kind != PREPOSITIONAL or lists_prepositions]
    roles = list(word.roles)
    if is_active and roles and slots:
        # Even a list of the wrong length ends with the subject's role.
        demands.append(Demand(itself, slots.pop(), roles.pop()))
    return demands + [Demand(itself, slot, role) for slot, role in zip(slots, roles, strict=False)]


def _brought_roles(
    word: Word, index: int, type_: Type, wiring: Wiring, main: int, known: CcgWords
) -> list[Demand]:
    """The role that a modifier, a possessive or a light verb adds to the head that it passes on."""
    types, head = type_.parameters, wiring.places[main].slot
    role = marked_role(word, known) if word.roles else None
    others = [i for i in range(wiring.arity) if i != main]
    free = [i for i in others if i not in wiring.antecedents]
    if wiring.modifies and type_.target.name == CLAUSE and (implied := _implied_role(word, known)):
        # "Last night" has its noun as its head, and "a week ago" its adverb.
        takes_noun = others and str(types[0]) == "n"
        return [
            Demand(head, wiring.places[0].slot if takes_noun else Slot(head=index), implied, index)
        ]
    if not others:
        if role in PART_ROLES and type_.target.name == "np" and word.semtag != POSSESSIVE_TAG:
            return [Demand(Slot(head=index), head, role)]  # "all the men" is "all of the men"
        # A number is a constant in the DRS, not a filler.
        return [Demand(head, Slot(head=index), role, index)] if role and role != QUANTITY else []

    first = wiring.places[others[0]].slot
    if types[main].target.is_nominal and is_finite(types[others[-1]]):
        # "Whose" and "where" relate the noun that they modify to their own first argument.
        return [Demand(first, head, role)] if role else []
    if not free:
        # "Whose book" and "how many books" say something of their noun, not of the verb.
        is_owner = role and word.semtag == POSSESSIVE_TAG
        return [Demand(first, Slot(head=index), role)] if is_owner else []
    filler = wiring.places[free[0]].slot
    if not wiring.modifies and _count(type_, VERB_PHRASE):
        return [Demand(head, filler, role)] if role else []
    if not role and types[free[0]].skeleton != PREPOSITIONAL:
        filler = Slot([filler], marker=index)  # a bare "by" or "of" may yet matter
    return [Demand(head, filler, role, index)]


def _implied_role(word: Word, known: CcgWords) -> str | None:
    """The PMB gives many adverbs no role list, since their tag or sense says it all."""
    if word.roles or word.symbol in known.auxiliaries:
        return None
    concept = word.synset.partition(".n.")[0]
    tag = f"{word.semtag}.{word.part_of_speech}"
    implied = known.implied_roles
    return implied.get(word.semtag) or implied.get(tag) or implied.get(concept)
