"""Finding the tokens behind each clause of a DRS.

Clause files name them. In SBN, each concept gives points to the words that could have brought
it, and the concepts follow the order of the text, with a few exceptions.
"""

from collections.abc import Iterator, Sequence

from ...align.anchors import covered
from ...align.index import REACH, nearest
from ...align.ordering import best_ordered_matching, interpolate
from ...align.shared_words import DEGREES, HOST_ROLES
from ...drs import Drs, Kind, Notation, is_constant
from ...drs.graph import TIME, Graph, Node
from ...drs.model import unquote
from ...lang import Lang
from ...lang.spelling import plain
from ...lang.word_lists import HEARER, SPEAKER, Case
from ..frames import Labelling
from ..tokens import is_word
from .constants import DATE_TAGS, has_literal_filler
from .guessing import guess_words, may_be_dropped, needs_word
from .lookup import (
    CERTAIN,
    GUESSED,
    LIKELY,
    POSSIBLE,
    Fits,
    Key,
    TokenIndex,
    best,
    semtags,
    symbol,
)

Anchors = list[tuple[int, ...]]  # for each clause, its tokens

_TENSE_TAGS = ("NOW", "PST", "FUT", "ENS", "EPS", "EFS")
_VERB_TAGS = ("PFT", "PRG", "EXS", "EXG", "EXT")
_APPROXIMATION_TAGS = ("APX", "MOR", "LES", "TOP", "BOT")
_DEGREE_TAGS = {f"{concept}.r.01": semtag for concept, semtag in DEGREES.items()}
_PLACE_OPERATORS = ("SZP", "SZN", "SXP", "SXN", "STI", "STO", "SY1", "SY2", "SXY", "APX")
_ADVERB_ROLES = ("Frequency", "Manner", "Duration")
_DOER_ROLES = ("Agent", "Causer", "Experiencer", "Pivot")
_POSSESSION_ROLES = ("User", "Owner", "Creator", "Of")
# A word gives two concepts if no other is left: "thirty" is an age, "a Finn" a person.
_LAST_RESORT_ROLES = ("Value", "Source", *_POSSESSION_ROLES)


def anchor(drs: Drs, labelling: Labelling, lang: Lang) -> Anchors:
    """Anchor the clauses in the tokens. The DRS's own anchors, if any, must be into this text."""
    starts, ends = labelling.offsets, labelling.token_ends()
    given = [
        tuple(i for _, start, end in clause.anchors for i in covered(start, end, starts, ends))
        for clause in drs.clauses
    ]
    if drs.notation is Notation.SBN:
        return _SbnAnchoring(drs, labelling, given, lang).run()
    return list(_mend_word_anchors(drs, labelling, given, lang))


def _mend_word_anchors(
    drs: Drs, labelling: Labelling, given: Anchors, lang: Lang
) -> Iterator[tuple[int, ...]]:
    """Move a verb from "there" to its own word, and a role with a number to that number."""
    index = None
    for clause, tokens in zip(drs.clauses, given, strict=True):
        is_verb = clause.kind is Kind.CONCEPT and clause.args[0].startswith('"v')
        if tokens and is_verb and plain(labelling.tokens[tokens[0]]) in lang.words.expletives:
            index = index or TokenIndex(labelling, lang)
            lemma = clause.name.partition("_")[0]
            yield best(index.fits([(symbol(lemma), LIKELY)], tokens[0]), tokens[0]) or tokens
        elif tokens and has_literal_filler(clause):
            index = index or TokenIndex(labelling, lang)
            yield index.constant(clause.name, unquote(clause.args[1]), tokens[0])
        else:
            yield tokens


def _expected_keys(referent: Node) -> Iterator[tuple[Key, int]]:
    """The keys of the word that would have brought this concept."""
    lemma, value, name = referent.concept, referent.constant("EQU"), referent.constant("Name")
    if participant := referent.participant:
        yield ("pronoun", participant), CERTAIN
        yield (Case.POSSESSIVE, participant), POSSIBLE
        yield (Case.STANDALONE, participant), POSSIBLE
        yield symbol(participant), POSSIBLE  # German's polite "Sie"
        return
    if name and name != "?":
        yield ("noun", symbol(lemma)[1]), CERTAIN + 3  # "the city of Bath"
        yield symbol(name), CERTAIN + 2
        yield ("synset", referent.synset), LIKELY - 1
        yield symbol(name.split()[-1] if name.strip() else name), POSSIBLE
        return
    yield ("synset", referent.synset), CERTAIN
    yield symbol(lemma), LIKELY
    yield symbol(lemma.partition("_")[0]), POSSIBLE
    yield symbol(lemma.rpartition("_")[2]), POSSIBLE - 1
    yield ("pronoun", lemma), CERTAIN + 1
    yield (Case.POSSESSIVE, lemma), LIKELY
    is_amount = lemma in ("quantity", "measure")
    for number in (value, referent.constant("Quantity" if is_amount else "Value")):
        if number and number not in ("?", "now"):
            yield symbol(number), POSSIBLE + 1
    if "?" in (value, name, referent.constant("Quantity")):
        yield ("semtag", "QUE"), POSSIBLE - 1
    if referent.synset in _DEGREE_TAGS:
        yield ("semtag", _DEGREE_TAGS[referent.synset]), POSSIBLE
    elif lemma == "entity" and referent.has("Sub"):
        yield ("semtag", "GRP"), CERTAIN + 2
    elif lemma == "entity" and referent.has(*_POSSESSION_ROLES):
        yield from (((Case.STANDALONE, owner), CERTAIN) for owner in (SPEAKER, HEARER, "female"))
    elif lemma in ("entity", "person"):
        yield from semtags(("AND", "QUE") if referent.has("Name") else ("AND",), POSSIBLE - 1)
        if referent.has("Quantity") and referent.has("SubOf", "PartOf"):
            yield from semtags(("QUC", "QUV"), POSSIBLE - 1)
    elif lemma == "location" and referent.has(*_PLACE_OPERATORS):
        yield from semtags(("REL", "APX"), POSSIBLE)
    elif lemma == "quantity" and referent.conditions and not referent.has("EQU"):
        yield from semtags(_APPROXIMATION_TAGS, POSSIBLE)
        yield from semtags(("QUC", "QUV"), POSSIBLE - 1)
    elif is_amount:
        yield from semtags(("QUC", "QUV", "UOM"), POSSIBLE)


class _SbnAnchoring:
    def __init__(self, drs: Drs, labelling: Labelling, chunks: Anchors, lang: Lang) -> None:
        self.lang = lang
        self.drs = drs
        self.labelling = labelling
        self.chunks = chunks
        self.referents = Graph(drs.clauses).referents
        self.index = TokenIndex(labelling, lang)
        self.places: dict[str, int] = {}  # the token of each referent

    def run(self) -> Anchors:
        everyone = self.referents.values()
        leaders = [r for r in everyone if not r.is_time and not self._host(r)]
        fits = self._fits_of(leaders)
        for number, token in best_ordered_matching(fits):
            self.places[leaders[number].variable] = token
        taken = set(self.places.values())
        for referent, fit in zip(leaders, fits, strict=True):
            if referent.variable not in self.places:
                self._place_out_of_order(referent, fit, taken)
        if "symbol" not in self.labelling.tags:
            self.places |= guess_words(
                leaders, self.places, self.labelling.tokens, self.index, self.lang
            )
        graded: dict[str, list[str]] = {}
        for referent in everyone:
            self._share(referent, [self._host(referent)])
            for degree in referent.targets("Degree"):
                graded.setdefault(degree, []).append(referent.variable)
        verbs = sorted(i for name, i in self.places.items() if self.referents[name].pos == "v")
        for referent in everyone:
            if referent.is_time:
                self._place_time(referent, verbs)
            elif referent.synset in _DEGREE_TAGS:
                self._share(referent, graded.get(referent.variable, ()))
            elif referent.pos == "a" or referent.concept in ("entity", "person"):
                self._share(referent, [x for r in _LAST_RESORT_ROLES for x in referent.targets(r)])
        self._place_adverbs()
        return self._clause_anchors()

    def _host(self, referent: Node) -> str | None:
        """The referent whose word this one shares."""
        role = HOST_ROLES.get(referent.concept)
        if role is None or {referent.constant("EQU"), referent.constant("Name")} - {None, "?"}:
            return None
        return min(
            (name for name in referent.targets(role) if name in self.referents),
            key=lambda name: abs(self.referents[name].positions[0] - referent.positions[0]),
            default=None,
        )

    def _share(self, referent: Node, hosts: Sequence[str | None]) -> None:
        for host in hosts:
            if host is not None and host in self.places:
                self.places.setdefault(referent.variable, self.places[host])

    def _fits_of(self, leaders: list[Node]) -> list[Fits]:
        """In a long text, the concepts with rare words show where to look for the others."""
        keys = [list(_expected_keys(referent)) for referent in leaders]
        size, places = len(self.labelling.tokens), [0] * len(leaders)
        if size > 2 * REACH:
            marks = best_ordered_matching([self.index.first_rare(own) for own in keys])
            places = interpolate(sorted(marks), len(leaders), size)
        fits = list(map(self._fits, leaders, keys, places))
        if self.lang.words.silent_pronouns:
            self._doubt_pronouns(leaders, fits)
        return fits

    def _doubt_pronouns(self, leaders: list[Node], fits: list[Fits]) -> None:
        """A dropped subject takes no auxiliary and no article, and leaves a clitic to an object."""
        words, lists = list(map(plain, self.labelling.tokens)), self.lang.words
        nominal = {
            token
            for referent, fit in zip(leaders, fits, strict=True)
            if referent.pos in ("n", "a") and needs_word(referent)
            for token, points in fit.items()
            if points >= LIKELY
        }
        nominal.update(i for i, one in self.index.pronouns.items() if one.case is Case.POSSESSIVE)
        barred = {
            token
            for token, word in enumerate(words)
            if "NOW" in lists.semtags.get(word, ())
            or (word in lists.determiners and token + 1 in nominal)
        }
        for referent, fit in zip(leaders, fits, strict=True):
            if may_be_dropped(referent, self.lang):
                is_subject = any(edge.role in _DOER_ROLES for edge in referent.edges)
                kept = {i: points - is_subject for i, points in fit.items() if i not in barred}
                fit.clear()
                fit.update(kept)

    def _fits(self, referent: Node, keys: list[tuple[Key, int]], near: int) -> Fits:
        chunk = self.chunks[referent.positions[0]]
        fits = self.index.fits(keys, chunk[0] if chunk else near)
        if not chunk or "symbol" in self.labelling.tags:
            return fits
        if not referent.participant:
            for token in [token for token in chunk if token not in self.index.pronouns]:
                word = plain(self.labelling.tokens[token])
                if is_word(word) and not self.lang.words.is_function_word(word):
                    fits.setdefault(token, GUESSED + word.startswith(referent.concept[:3]))
        # A concept does not always stand beside the chunk that has its word.
        return {
            token: points + (token in chunk)
            for token, points in fits.items()
            if token in chunk or points >= LIKELY
        }

    def _expected_place(self, referent: Node) -> float:
        """Its chunk, or just after the word of the last concept before it that has a word."""
        if chunk := self.chunks[referent.positions[0]]:
            return chunk[0]
        number = int(referent.variable[1:])
        before = (self.places.get(f"x{other}") for other in range(number - 1, -1, -1))
        return next((place for place in before if place is not None), -1) + 0.4

    def _place_out_of_order(self, referent: Node, fits: Fits, taken: set[int]) -> None:
        """Take a free word, or share one: coordination repeats concepts."""
        # The subject of a command has no word.
        may_share = referent.participant != HEARER and not may_be_dropped(referent, self.lang)
        expected = self._expected_place(referent)
        options = [
            (points < LIKELY - 1, token in taken, -points, abs(token - expected), token)
            for token, points in fits.items()
            if token not in taken or (may_share and points >= LIKELY - 1)
        ]
        if options:
            self.places[referent.variable] = token = min(options)[-1]
            taken.add(token)

    def _place_time(self, referent: Node, verbs: list[int]) -> None:
        """A date's own word; or else the word that carries the tense, whose place SBN keeps."""
        expected = self._expected_place(referent)
        for role in DATE_TAGS:
            value = referent.constant(role)
            if value and value != "?" and (found := self.index.constant(role, value, expected)):
                self.places[referent.variable] = found[0]
                return
        is_tense = referent.has("EQU", "TPR", "TSU")
        keys = semtags(_TENSE_TAGS, LIKELY if is_tense else GUESSED) + semtags(_VERB_TAGS, GUESSED)
        if referent.is_asked_for or not is_tense:
            keys += [(symbol("time"), CERTAIN), (("synset", TIME), CERTAIN)]
        if referent.is_asked_for:
            keys += [(symbol(unit), CERTAIN + 3) for unit in self.lang.words.time_units]
        fits = dict.fromkeys(nearest(verbs, expected), GUESSED) | self.index.fits(keys, expected)
        options = [
            (abs(token - expected) - points / 3, token)
            for token, points in fits.items()
            if points >= CERTAIN
            or plain(self.labelling.tokens[token]) not in self.lang.words.time_words
        ]
        if options:
            self.places[referent.variable] = min(options)[1]

    def _place_adverbs(self) -> None:
        """A word such as "twice" has no concept in the layers, but it bears its own role."""
        taken = {*self.places.values(), *self.index.tokens(("semtag", "REL"))}
        for clause in self.drs.clauses:
            if clause.name in _ADVERB_ROLES and clause.args[-1] in self.referents:
                for token in set(self.index.tokens(("role", clause.name))) - taken:
                    self.places.setdefault(clause.args[-1], token)

    def _clause_anchors(self) -> Anchors:
        anchors: Anchors = [()] * len(self.drs.clauses)
        for referent in self.referents.values():
            place = self.places.get(referent.variable)
            if place is not None:
                anchors[referent.positions[0]] = (place,)
            for position, clause in referent.conditions.items():
                value = unquote(clause.args[1])
                if has_literal_filler(clause) or (clause.name in DATE_TAGS and value != "?"):
                    near = self._expected_place(referent)
                    anchors[position] = self.index.constant(clause.name, value, near)
                elif clause.kind is Kind.ROLE:
                    bearers = self._bearers(clause.name, referent)
                    anchors[position] = (place,) if place in bearers else bearers
                elif referent.is_time and not is_constant(clause.args[1]):
                    anchors[position] = self._bearers("Time", referent)
        return anchors

    def _bearers(self, role: str, referent: Node) -> tuple[int, ...]:
        """The words that have a role in the layers."""
        tokens = self.index.tokens(("role", role))
        return tuple(nearest(tokens, self._expected_place(referent))) if tokens else ()
