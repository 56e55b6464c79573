"""The words that name times. Tense names none, so most referents of time have no word."""

from collections.abc import Mapping

from ...align.index import nearest
from ...drs import Drs, Kind, is_constant
from ...drs.graph import Node, is_link
from ...lang import Lang
from ...lang.spelling import plain
from ..frames import Labelling
from .anchoring import Anchors
from .constants import DATE_TAGS

_TIME_OPERATORS = ("TAB", "TIN", "TPR", "TSU", "EPR", "ESU")


def time_words(
    drs: Drs,
    labelling: Labelling,
    anchors: Anchors,
    referents: Mapping[str, Node],
    words: Mapping[str, list[int]],
    lang: Lang,
) -> dict[str, list[int]]:
    """The word of each time, if it has one. `words` has those of the other referents."""
    times = {name: referent for name, referent in referents.items() if referent.is_time}
    links = [(clause, anchors[at]) for at, clause in enumerate(drs.clauses) if is_link(clause)]
    vocabulary = lang.words.time_words
    adverbs = {i for i, token in enumerate(labelling.tokens) if plain(token) in vocabulary}
    found = {name: _named(time, anchors, adverbs) for name, time in times.items()}
    for clause, tokens in links:
        if clause.name in _TIME_OPERATORS and not any(map(is_constant, clause.args)):
            for name in times.keys() & clause.args:
                found[name] = found[name] or list(tokens[:1])  # "after", "ago"

    # SBN has no trace of "now" or "ago": each goes to the time whose tense is nearest.
    fillers = times.keys() & {clause.args[1] for clause, _ in links if clause.kind is Kind.ROLE}
    tenses: dict[int, list[str]] = {}
    for name in fillers:
        for place in anchors[times[name].positions[0]]:
            tenses.setdefault(place, []).append(name)
    places = sorted(tenses)
    for adverb in sorted(adverbs.difference(*(found[name] for name in fillers))):
        options = [
            (abs(place - adverb) * (1 if place < adverb else 2), name)
            for place in nearest(places, adverb)
            for name in tenses[place]
            if not found[name]
        ]
        if options:
            found[min(options)[1]] = [adverb]

    # The time of "this morning" lies in a morning, and that of "every Sunday" equals one.
    for clause, _ in links:
        for name, other in (clause.args, clause.args[::-1]) if clause.kind is Kind.OPERATOR else ():
            period = referents.get(other)
            if name in times and period and period.pos == "n" and not period.is_tense:
                found[name] = found[name] or (found.get(other) or words.get(other, []))[:1]
    return found


def _named(time: Node, anchors: Anchors, adverbs: set[int]) -> list[int]:
    """The head of a date, or else the adverb or the question word that brought the concept."""
    dates = {
        clause.name: anchors[position][-1]
        for position, clause in time.conditions.items()
        if clause.name in DATE_TAGS and anchors[position]
    }
    if dates:
        day = [dates[name] for name in ("DayOfMonth", "MonthOfYear") if name in dates]
        return [max(day) if day else min(dates.values())]
    tokens = [token for position in time.positions for token in anchors[position]]
    named = [token for token in tokens if token in adverbs]
    return (named or (tokens if time.is_asked_for else []))[:1]
