"""PropBank's frame files: each roleset's links to VerbNet's roles, and its examples."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from ...files import files_in
from ...lang import wordnet
from ...srl.propbank.columns import (
    AnnotatedSentence,
    LabelledSpan,
    Proposition,
    full_label,
    unescape,
)
from ...srl.propbank.heads import WORDS

Links = dict[tuple[str, str], list[str]]  # (give.01, ARG0) has the PMB role of each of its links

_ROLESET = re.compile(rb"<roleset\b.*?</roleset>", re.DOTALL)
_TRACE = re.compile(r"\[?\*.*|\[?0\]?")
_SHARED_ROLES = {
    *("Agent", "Asset", "Attribute", "Beneficiary", "Causer", "Co-Agent", "Co-Patient"),
    *("Co-Theme", "Destination", "Duration", "Experiencer", "Extent", "Goal", "Instrument"),
    *("Location", "Manner", "Material", "Patient", "Pivot", "Product", "Recipient", "Result"),
    *("Source", "Stimulus", "Theme", "Topic", "Value"),
}
_PMB_ROLES: dict[str, str] = {role: role for role in _SHARED_ROLES} | WORDS["verbnet_roles"]


def read_rolesets(folder: Path) -> Iterator[ElementTree.Element]:
    """Each is parsed on its own, since two of the files are not well-formed."""
    for path in files_in(folder):
        for source in _ROLESET.findall(path.read_bytes()):
            try:
                yield ElementTree.fromstring(source)
            except ElementTree.ParseError:
                continue


def read_links(folder: Path) -> Links:
    links: Links = {}
    for roleset in read_rolesets(folder):
        for role in roleset.iter("role"):
            for link in role.iterfind(".//rolelink[@resource='VerbNet']"):
                if name := _PMB_ROLES.get((link.text or "").strip().replace("_", "-").title()):
                    links.setdefault((roleset.attrib["id"], f"ARG{role.get('n')}"), []).append(name)
    return links


def read_examples(folder: Path) -> Iterator[tuple[AnnotatedSentence, str | None]]:
    """The examples whose indices are sound, each with its lemma if the predicate is a verb."""
    for roleset in read_rolesets(folder):
        for example in roleset.iter("example"):
            if sentence := _example(example, roleset.attrib["id"]):
                word = sentence.words[sentence.propositions[0].predicate]
                yield sentence, _verb_lemma(word.lower(), roleset, example.get("name", ""))


def _example(example: ElementTree.Element, roleset: str) -> AnnotatedSentence | None:
    tokens = example.findtext("text", "").split()
    kept = [i for i, token in enumerate(tokens) if not _TRACE.fullmatch(token)]
    places = {old: new for new, old in enumerate(kept)}

    def find(element: ElementTree.Element, first: str, last: str) -> list[int]:
        span = range(int(first), int(last) + 1) if first.isdigit() and last.isdigit() else range(0)
        is_sound = tokens[span.start : span.stop] == (element.text or "").split()
        return [places[i] for i in span if i in places] if is_sound else []

    relation = example.find("propbank/rel")
    if relation is None or not (words := (relation.text or "").split()):
        return None
    first = relation.get("relloc", "").partition(" ")[0]
    if not first.isdigit() or int(first) not in places or tokens[int(first)] != words[0]:
        return None
    predicate = places[int(first)]
    spans = []
    taken = {predicate}
    for argument in example.iterfind("propbank/arg"):
        span = find(argument, argument.get("start", ""), argument.get("end", ""))
        # An argument that is only a trace would teach that its antecedent has no role.
        if not span or not taken.isdisjoint(span):
            return None
        taken.update(span)
        spans.append(LabelledSpan(full_label(argument.attrib["type"]), span[0], span[-1] + 1))
    proposition = Proposition(predicate, roleset, tuple(sorted(spans, key=lambda s: s.start)))
    return AnnotatedSentence([unescape(tokens[i]) for i in kept], None, [proposition])


def _verb_lemma(word: str, roleset: ElementTree.Element, title: str) -> str | None:
    aliases = [(alias.get("pos"), alias.text or "") for alias in roleset.iter("alias")]
    could_be_other = any(pos != "v" and word in (alias, alias + "s") for pos, alias in aliases)
    if could_be_other and not re.search(r"-v\b", title):
        return None
    lemmas = wordnet.lemmas(word, "v")
    verbs = (alias for pos, alias in aliases if pos == "v")
    return next((verb for verb in verbs if verb.partition("_")[0] in lemmas), None)
