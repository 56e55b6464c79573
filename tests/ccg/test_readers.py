import random
import re

import pytest
from ccg_builder import HEADER, TV, ba, conj, fa, gapped, np, read_all, t, verb, write

from spacy_drs_roles.ccg.brackets import read_column
from spacy_drs_roles.ccg.categories import parse_category
from spacy_drs_roles.ccg.derivations import MAX_DEPTH, RULES, Word
from spacy_drs_roles.ccg.roles import find_roles
from spacy_drs_roles.ccg.terms import show, to_term
from spacy_drs_roles.errors import InputError
from spacy_drs_roles.lang import load_lang


def word(leaf):
    (derivation,) = read_all(f"ccg(1, {leaf}).")
    return derivation.words[0]


def test_attributes_in_any_order_with_unknown_ones():
    leaf = (
        r"t(s\np, 'ran', [verbnet:['Co-Theme', 'Agent'], antecedent:'0,5', new:f(a, [b, 'sem:X']),"
        " to:7, wordnet:'run.v.01', flag, sem:'EPS', from:4, lemma:run])"
    )
    category = parse_category(r"s\np")
    assert word(leaf) == Word("ran", category, ("Co-Theme", "Agent"), "EPS", "run", "run.v.01", 4)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r"'\'s'", "'s"),
        ("'it''s'", "it's"),
        ("'o'clock'", "o'clock"),
        (r"'\\'", "\\"),
        (r"'caf\xE9\'", "café"),
        ("'%'", "%"),
        ("').'", ")."),
        ("','", ","),
        ("'['", "["),
        ("'\"'", '"'),
        ("dog", "dog"),
    ],
)
def test_quoting(written, text):
    assert word(f"t(n, {written}, [])").text == text


@pytest.mark.parametrize("category", [".", ",", "','", ";", ":", "lrb", "conj", "_G1", "$"])
def test_punctuation_categories(category):
    (derivation,) = read_all(f"ccg(1, rp(n, t(n, 'a', []), t({category}, ',', [lemma:',']))).")
    assert show(to_term(derivation), derivation) == "a"


@pytest.mark.parametrize("opener", [r"conj(n\n,", r"conj(n\n, n,", r"conj(n\n, 2, % note" + "\n"])
def test_extra_labels_and_comments(opener):
    (derivation,) = read_all(f"ccg(1, {opener} t(conj, 'or', []), t(n, 'b', []))).\nid(a, [1]).")
    assert show(to_term(derivation), derivation) == "(or b)"


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("zz(np, t(n, 'a', []))).", "'zz' is not a CCG rule"),
        ("fa(np, t(n, 'a', []))).", "joins 2 constituents, not 1"),
        ("lx(np, n, t(n, 'a', []), t(n, 'a', []))).", r"expected the '\)' of the lx"),
        ("fa(np, t(n, 'a', []),", "the derivation ends here"),
        ("t((n, 'a', [])).", "not a CCG category"),
        ("t(n, 'a', [from:0).", "expected a rule or a token"),
        ("lx(n, n, " * 100_000, "nested over 1,000 deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_derivation_does_not_hide_the_next(broken, cause):
    error, derivation = read_all(f"{HEADER}ccg(1,\n{broken}\n\nccg(2, t(n, 'b', [])).")
    assert re.search(cause, error.cause) and error.line == 6
    assert derivation.words[0].text == "b"


def test_deepest_derivation_converts():
    text = "ccg(1, " + "lx(n, n, " * MAX_DEPTH + "t(n, 'a', [])" + ")" * MAX_DEPTH + ")."
    assert find_roles(read_all(text)[0], load_lang()) == []


def test_too_many_tokens():
    tree = np("I")
    for _ in range(10):
        tree = conj(tree, tree)
    assert "over 1,000 tokens" in read_all(write(tree))[0].cause


def column(*rows):
    words = [Word(text, parse_category(category)) for text, category, _ in rows]
    derivation = read_column([cell for _, _, cell in rows], words)
    return show(to_term(derivation), derivation)


def test_column_gets_its_conjunctions_back():
    rows = [("a", "n", "ba(n, * "), (",", ",", "* "), ("b", "n", "ba(n, * ")]
    assert column(*rows, ("or", "conj", "* "), ("c", "n", "* )))))")) == "((, ((or c) b)) a)"
    rows = [("a", "n", "ba(n, * "), ("or", "conj", r"rp(n\n, * "), ("b", "n", "* )")]
    assert column(*rows, (".", ".", "* )))")) == "((or b) a)"


def test_column_gets_its_crossed_composition_back():
    rows = [("Is", "(s:q/pp)/np", "fa(s:q/pp, * "), ("n't", r"s\s", "* )"), ("it", "np", "* ))")]
    assert column(*rows) == "(λx1. (n't ((Is it) x1)))"


def test_column_that_closes_early():
    with pytest.raises(InputError, match="close before the sentence ends"):
        column(("a", "n", "* "), ("b", "n", "* )"))


def random_derivation(generator, category, depth):
    """A well-typed derivation of any shape, with any annotation."""
    pick = generator.choice
    if not depth or len(category) > 80:
        roles = generator.choices(["Agent", "Theme", "Quantity"], k=generator.randrange(4))
        sem, sense = pick(["EXS", "HAS", "GRP", "PST", "UOM", ""]), pick(["O", "a.v.01", "a.a.01"])
        return t(category, pick(["of", "by", "where", ",", '"']), " ".join(roles), sem, sense).text
    other = pick(["np", "n", "pp", "s:dcl", r"s:pss\np", "s:q/pp", "n/pp", r"(n\n)/np", category])
    options = [
        ("fa", f"({category})/({other})", other),
        ("ba", other, f"({category})\\({other})"),
        ("lx", other),
        ("rp", category, "."),
    ]
    if (parsed := parse_category(category))[1] in ("/", "\\"):
        result, _, argument = parsed
        options.append(("fc", f"({result})/({other})", f"({other})/({argument})"))
        options.append(("fs", f"({result})/({other})/({argument})", f"({other})/({argument})"))
        options += [("conj", "conj", str(result))] * (result == argument)
    name, *children = pick(options)
    inner = (random_derivation(generator, child, generator.randrange(depth)) for child in children)
    return f"{name}({category}, {', '.join(inner)})"


def check_bindings(derivation):
    for predicate, _, head, span in find_roles(derivation, load_lang()):
        assert 0 <= span.start <= head < span.end <= len(derivation.words)
        assert not span.holds(predicate)


def test_every_well_typed_derivation_converts(seed=0):
    generator = random.Random(seed)
    for _ in range(1500):
        check_bindings(read_all(f"ccg(1, {random_derivation(generator, 's:dcl', 7)}).")[0])


def test_damaged_text_gives_a_result_or_our_error(seed=0):
    generator = random.Random(seed)
    clause = fa(t("np/(s:dcl/np)", "what"), gapped(np("I"), verb(TV, "had", "Theme Pivot")))
    text = write(ba(conj(np("a cat"), np("I")), fa(verb(TV, "ate", "Patient Agent"), clause)))
    pieces = [*"()[]',\\/:.%\"\n*", *RULES, "np", "ccg(1,", ""]
    outcomes = set()
    for _ in range(1500):
        parts = re.findall(r"\w+|\W", text)
        for _ in range(generator.randint(1, 3)):
            parts[generator.randrange(len(parts))] = generator.choice(pieces)
        for derivation in read_all("".join(parts)):
            try:
                if isinstance(derivation, InputError):
                    raise derivation
                check_bindings(derivation)
                outcomes.add("converted")
            except InputError as error:
                assert error.line
                outcomes.add("refused")
    assert outcomes == {"converted", "refused"}
