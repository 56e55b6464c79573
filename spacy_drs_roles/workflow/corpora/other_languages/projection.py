"""Carrying the frames and concepts of English texts over to their translations."""

from collections.abc import Iterable, Iterator, Sequence

from ....lang import Lang, load_lang
from ....lang.spelling import plain
from ....lang.translations import headwords
from ....srl.drs_documents.lookup import is_content_word
from ....srl.drs_documents.sbn_tokens import split_words
from ....srl.formats.layers import tag
from ....srl.frames import Argument, Candidate, Frame, Labelling
from ...sources import ENGLISH
from .word_alignment import Links, align_words

_MOST_UNSURE = 0.25  # the share of a pair's meaningful words that may lack a partner


def carry_over(
    english: Iterable[Labelling], pairs: Sequence[tuple[str, str]], lang: Lang
) -> Iterator[Labelling]:
    """The well-aligned translations of labelled texts. All `pairs` teach the word alignment."""
    source_lang = load_lang(ENGLISH)
    wanted = {text for text, _ in pairs}
    labelled = {one.text: one for one in english if one.text in wanted}
    sources = [labelled.get(text) or split_words(text, source_lang) for text, _ in pairs]
    targets = [split_words(text, lang) for _, text in pairs]
    sides = [
        (headwords(source.tokens, source_lang), headwords(target.tokens, lang))
        for source, target in zip(sources, targets, strict=True)
    ]
    for source, target, links in zip(sources, targets, align_words(sides), strict=True):
        if source.frames and links:
            projection = _Projection(source, target, links, source_lang, lang)
            if projection.is_well_aligned() and (labelling := projection.labelling()).frames:
                yield labelling


def _moved(argument: Argument, head: int) -> Argument:
    return argument._replace(head=head, start=head, end=head + 1, head_only=True)


def _symbols(token: str, lang: Lang) -> set[str]:
    """What a pronoun or another word of the closed classes can stand for."""
    pronoun = lang.words.pronouns.get(word := plain(token))
    return {*lang.words.symbols.get(word, ()), *([pronoun.symbol] if pronoun else [])}


class _Projection:
    def __init__(
        self, source: Labelling, target: Labelling, links: Links, source_lang: Lang, lang: Lang
    ) -> None:
        self.source, self.target = source, target
        self.source_lang, self.lang = source_lang, lang
        self.links = {i: j for i, j in links.items() if self._may_link(i, j)}
        meaningful = {i for i in range(len(source.tokens)) if source.sense(i)}
        for predicate, arguments in source.frames:
            meaningful.update([predicate, *(argument.head for argument in arguments)])
        self.ambiguous: set[int] = set()
        self._link_by_lexicon(sorted(meaningful - self.links.keys()))
        self.size = len(meaningful)
        self.lost = {i for i in meaningful - self.links.keys() if not self._may_be_dropped(i)}
        unlinked = set(range(len(target.tokens))) - set(self.links.values())
        self.unexplained = {j for j in unlinked if is_content_word(target.tokens[j], lang)}

    def _is_pronoun(self, position: int) -> bool:
        return plain(self.source.tokens[position]) in self.source_lang.words.pronouns

    def _is_any(self, token: str, *semtags: str) -> bool:
        return any(one in semtags for one in self.lang.words.semtags.get(plain(token), ()))

    def _may_be_dropped(self, position: int) -> bool:
        is_pronoun = self._is_pronoun(position) and position not in self.ambiguous
        return is_pronoun and bool(self.lang.words.silent_pronouns)

    def _may_link(self, position: int, partner: int) -> bool:
        """Co-occurrence alone takes Italian's "ho" for "I", and an auxiliary for a verb."""
        word, other = self.source.tokens[position], self.target.tokens[partner]
        if self._is_pronoun(position):
            shared = _symbols(word, self.source_lang) & _symbols(other, self.lang)
            return bool(shared) or plain(other) in self.lang.words.pronouns
        return not (self._is_any(other, "NOW", "DEF") and is_content_word(word, self.source_lang))

    def _link_by_lexicon(self, positions: list[int]) -> None:
        """Give a word the one free word that can mean the same."""
        tokens = self.target.tokens
        translations = self.lang.concepts(tokens)
        meanings = [
            _symbols(token, self.lang) | {name.rsplit(".", 2)[0] for name, _ in concepts}
            for token, concepts in zip(tokens, translations, strict=True)
        ]
        # An article before a verb is a pronoun: "lo vede".
        verbs = {
            j for j, concepts in enumerate(translations) if concepts and ".v." in concepts[0][0]
        }
        for j, token in enumerate(tokens[:-1]):
            is_before_verb = j + 1 in verbs or self._is_any(tokens[j + 1], "NOW")
            if plain(token) in self.lang.words.determiners and not is_before_verb:
                meanings[j] = set()
        for position in positions:
            word = self.source.tokens[position]
            own = {tag(self.source, "concept", position) or "", self.source_lang.lemma(plain(word))}
            own = _symbols(word, self.source_lang) if self._is_pronoun(position) else own
            free = [j for j, theirs in enumerate(meanings) if own & theirs]
            free = [j for j in free if j not in self.links.values() and self._may_link(position, j)]
            if len(free) == 1:
                self.links[position] = free[0]
            elif free:
                self.ambiguous.add(position)

    def is_well_aligned(self) -> bool:
        return max(len(self.lost), len(self.unexplained)) <= _MOST_UNSURE * (self.size + 1)

    def labelling(self) -> Labelling:
        """A word without a partner is open, and so is each word that had a role with one."""
        source, result, links = self.source, self.target, self.links
        predicates, heads = set(self.unexplained), set(self.unexplained)
        for predicate, arguments in source.frames:
            kept = [_moved(one, links[one.head]) for one in arguments if one.head in links]
            if predicate not in links:
                heads.update(one.head for one in kept)
                continue
            if kept:
                result.frames.append(
                    Frame(links[predicate], tuple(sorted(kept, key=lambda one: one.head)))
                )
            if self.lost.intersection(one.head for one in arguments):
                predicates.add(links[predicate])
        result.frames.sort()
        result.open_predicates, result.open_heads = sorted(predicates), sorted(heads)
        result.candidates = [
            Candidate(links[predicate], links[head], labels)
            for predicate, head, labels in source.candidates
            if predicate in links and head in links
        ]
        result.senses = {links[i]: senses for i, senses in source.senses.items() if i in links}
        result.tags = {name: self._tags(name) for name in ("concept", "sense")}
        return result

    def _tags(self, name: str) -> list[str | None]:
        """A free word has no concept, unless it could have one of its own."""
        values = [
            None if j in self.unexplained or _symbols(token, self.lang) else ""
            for j, token in enumerate(self.target.tokens)
        ]
        for position, partner in self.links.items():
            values[partner] = tag(self.source, name, position)
        return values
