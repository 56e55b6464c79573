import random

import pytest
from ccg_builder import ba, fa, gapped, np, read, rule, t, verb

from spacy_drs_roles.ccg.categories import parse_category, type_of
from spacy_drs_roles.ccg.terms import show, to_term
from spacy_drs_roles.errors import InputError


def reduced(tree):
    derivation = read(tree)
    return show(to_term(derivation), derivation)


@pytest.mark.parametrize(
    ("category", "expected"),
    [
        (r"s\np", "np→s"),
        (r"(S[dcl]\NP)/PP", "pp→np→s:dcl"),
        (r"s\np/np", "np→np→s"),
        (r"s:X/(s:_G12\np)", "(np→s)→s"),
        ("','", ","),
    ],
)
def test_types_have_no_direction(category, expected):
    assert str(type_of(parse_category(category))) == expected


@pytest.mark.parametrize("text", ["", "(s", "s)", "s/", "s)/(np", "s np", "(" * 999 + "s"])
def test_bad_category(text):
    with pytest.raises(InputError, match="category"):
        parse_category(text)


@pytest.mark.parametrize(
    ("name", "result", "left", "right", "expected"),
    [
        ("fa", "a", "a/b", "b", "(L R)"),
        ("ba", "a", "b", r"a\b", "(R L)"),
        ("fc", "a/c", "a/b", "b/c", "(λx1. (L (R x1)))"),
        ("bc", r"a\c", r"b\c", r"a\b", "(λx1. (R (L x1)))"),
        ("fxc", r"a\c", "a/b", r"b\c", "(λx1. (L (R x1)))"),
        ("bxc", "a/c", "b/c", r"a\b", "(λx1. (R (L x1)))"),
        ("gfc", "a/c/d/e", "a/b", "b/c/d/e", "(λx1. (λx2. (λx3. (L (((R x1) x2) x3)))))"),
        ("gbc", r"a\c/d", r"b\c/d", r"a\b", "(λx1. (λx2. (R ((L x1) x2))))"),
        ("gfxc", r"a\c\d", "a/b", r"b\c\d", "(λx1. (λx2. (L ((R x1) x2))))"),
        ("gbxc", "a/c/d", "b/c/d", r"a\b", "(λx1. (λx2. (R ((L x1) x2))))"),
        ("fs", "a/c", "a/b/c", "b/c", "(λx1. ((L x1) (R x1)))"),
        ("bs", r"a\c", r"b\c", r"a\b\c", "(λx1. ((R x1) (L x1)))"),
        ("fxs", r"a\c", r"a/b\c", r"b\c", "(λx1. ((L x1) (R x1)))"),
        ("bxs", "a/c", "b/c", r"a\b/c", "(λx1. ((R x1) (L x1)))"),
        ("conj", r"a\a", "conj", "a", "(L R)"),
        ("conj", r"a\a", ",", "b", "(L *R)"),
        ("conj", "a", "conj", "a", "R"),
        ("lp", "a", ",", "a", "R"),
        ("rp", "a", "a", ".", "L"),
        ("rp", "a", ",", "a", "R"),
        ("rp", "s/s", "np", ",", "*L"),
        ("fa", "n", "conj", "n", "R"),
    ],
)
def test_rules(name, result, left, right, expected):
    assert reduced(rule(name, result, t(left, "L"), t(right, "R"))) == expected


@pytest.mark.parametrize("name", ["lx", "tr", "ftr", "btr", "tc"])
def test_type_changes(name):
    assert reduced(rule(name, r"s/(s\np)", np("I"))) == "*I"


def test_long_distance_dependency_is_a_lambda():
    clause = gapped(np("you"), verb(r"(s:dcl\np)/np", "like", "Stimulus Experiencer"))
    assert reduced(fa(t("np/(s:dcl/np)", "what"), clause)) == "(what (λx1. (*you (like x1))))"


def test_every_bracketing_gives_one_term():
    generator = random.Random(0)

    def bracket(start, end):
        category = "a" * start + ("" if end == 9 else "/" + "a" * end)
        if end - start == 1:
            return t(category, f"w{start}")
        middle = generator.randrange(start + 1, end)
        return rule(
            "fa" if end == 9 else "fc", category, bracket(start, middle), bracket(middle, end)
        )

    terms = {reduced(bracket(1, 9)) for _ in range(50)}
    assert terms == {"(w1 (w2 (w3 (w4 (w5 (w6 (w7 w8)))))))"}


@pytest.mark.parametrize("name", ["fa", "ba", "fc", "gbxc", "fs", "conj"])
def test_irreducible_step_names_its_line(name):
    with pytest.raises(InputError, match=rf"\({name}\) cannot make s of np and np") as caught:
        reduced(ba(rule(name, "s", np("I"), np("you")), t(r"s\s", "too")))
    assert caught.value.line == 7
