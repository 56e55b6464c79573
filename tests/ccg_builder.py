"""Writes `en.parse.tags` for tests. Application works out its own category."""

from typing import NamedTuple

from spacy_drs_roles.ccg import parse_tags
from spacy_drs_roles.ccg.categories import parse_category
from spacy_drs_roles.ccg.roles import find_roles
from spacy_drs_roles.lang import load_lang

HEADER = ":- op(601, xfx, (/)).\n:- op(601, xfx, (\\)).\n:- multifile ccg/2, id/2.\n\n"
IV = r"s:dcl\np"
TV = r"(s:dcl\np)/np"
DTV = r"((s:dcl\np)/np)/np"
ADVERB = r"(s\np)\(s\np)"
PREPOSITION = rf"({ADVERB})/np"


class Tree(NamedTuple):
    category: str
    text: str


def t(category, word, roles="", sem="", sense="O", symbol=None):
    word = word.replace("'", "\\'")
    verbnet = f", verbnet:{roles.split()}" if roles else ""
    attributes = f"lemma:'{symbol or word.lower()}', sem:'{sem}', wordnet:'{sense}'{verbnet}"
    return Tree(category, f"t({category}, '{word}', [{attributes}])")


def verb(category, word, roles, symbol=None):
    return t(category, word, roles, "EXS", f"{word}.v.01", symbol)


def rule(name, category, *children):
    return Tree(category, f"{name}({category},\n" + ",\n".join(c.text for c in children) + ")")


def fa(function, *arguments):
    for argument in arguments:
        function = rule("fa", str(parse_category(function.category).result), function, argument)
    return function


def ba(argument, *functions):
    for function in functions:
        result = parse_category(function.category).result
        is_modifier = result == parse_category(function.category).argument
        argument = rule("ba", argument.category if is_modifier else str(result), argument, function)
    return argument


def lx(category, child):
    return Tree(category, f"lx({category}, {child.category},\n{child.text})")


def conj(left, right, word="and", sem="GRP"):
    category = f"({right.category})\\({right.category})"
    return ba(left, rule("conj", category, t("conj", word, sem=sem), right))


def np(words):
    """A pronoun, or a determiner and its noun."""
    *determiner, noun = words.split()
    return fa(t("np/n", *determiner), t("n", noun)) if determiner else t("np", noun)


def gapped(subject, verb_phrase):
    """A clause that lacks its object."""
    return rule("fc", "s:dcl/np", lx(r"s:X/(s:X\np)", subject), verb_phrase)


def to(verb_phrase):
    return fa(t(r"(s:to\np)/(s:b\np)", "to"), verb_phrase)


def write(*trees):
    return HEADER + "".join(f"ccg({n},\n{tree.text}).\n\n" for n, tree in enumerate(trees, 1))


def read_all(text):
    return [one.derivation for one in parse_tags.parse(enumerate(text.split("\n"), 1))]


def read(tree):
    (derivation,) = read_all(write(tree))
    if isinstance(derivation, Exception):
        raise derivation
    return derivation


def roles(tree):
    """Each role as `predicate Role span`, with the span's head in brackets."""
    derivation = read(tree)
    words = [word.text for word in derivation.words]
    return {
        f"{words[predicate]} {role} "
        + " ".join(f"[{words[i]}]" if i == head else words[i] for i in range(*span))
        for predicate, role, head, span in find_roles(derivation, load_lang())
    }
