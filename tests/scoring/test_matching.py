import itertools
import random
from collections import Counter

import pytest

from spacy_drs_roles.drs import load, parse
from spacy_drs_roles.scoring import score_drs
from spacy_drs_roles.scoring.facts import Fact, Group
from spacy_drs_roles.scoring.matching import Budget, best_match
from spacy_drs_roles.scoring.matching.greedy import match_by_name
from spacy_drs_roles.scoring.modes import facts_of

SOLVER_ONLY = Budget(search_steps=0)
SEARCH_ONLY = Budget(search_steps=10**7, solver_steps=0)


def random_facts(rng, variables, size):
    """Few labels, so that many mappings compete; with repeats, loops and symmetric facts."""
    shapes = [
        ("cat", 1, Group.CONCEPTS),
        ("dog", 1, Group.CONCEPTS),
        ("Agent", 2, Group.ROLES),
        ("Theme", 3, Group.ROLES),
        ("NEGATION", 2, Group.OPERATORS),
        ("EQU", 3, Group.OPERATORS),
    ]
    return [
        Fact(name, tuple(rng.choices(variables, k=arity)), group, name, symmetric=name == "EQU")
        for name, arity, group in rng.choices(shapes, k=size)
    ]


def rank(groups):
    return len(groups), groups.count(Group.CONCEPTS), groups.count(Group.ROLES)


def rank_of_mapping(predicted, gold, mapping):
    def key(fact, variables):
        order = (variables[0], *sorted(variables[1:])) if fact.symmetric else tuple(variables)
        return fact.group, fact.label, order

    ours = Counter(key(one, [mapping.get(v, "?") for v in one.variables]) for one in predicted)
    theirs = Counter(key(one, one.variables) for one in gold)
    return rank([group for group, _, _ in (ours & theirs).elements()])


@pytest.mark.parametrize("budget, cases", [(SEARCH_ONLY, 400), (SOLVER_ONLY, 120)])
def test_agrees_with_brute_force_on_matches_and_ties(budget, cases):
    rng = random.Random(0)
    for _ in range(cases):
        predicted = random_facts(rng, "abcd"[: rng.randint(1, 4)], rng.randint(0, 12))
        gold = random_facts(rng, "wxyz"[: rng.randint(1, 4)], rng.randint(0, 12))
        best = max(
            rank_of_mapping(predicted, gold, dict(zip("abcd", order, strict=True)))
            for order in itertools.permutations("wxyz")
        )
        matches, mapping, upper_bound = best_match(predicted, gold, budget)
        assert rank([predicted[index].group for index, _ in matches]) == best
        assert upper_bound == best[0]
        assert len(mapping) == len(set(mapping.values()))
        assert rank_of_mapping(predicted, gold, mapping) == best


def test_namesakes_are_matched_only_where_that_is_best():
    rng = random.Random(0)
    taken = 0
    for _ in range(600):
        gold = random_facts(rng, "abcd", rng.randint(0, 8))
        predicted = gold[rng.randint(0, 2) :] + random_facts(rng, "abcd", rng.randint(0, 2))
        if solution := match_by_name(predicted, gold):
            taken += 1
            best = rank_of_mapping(predicted, gold, best_match(predicted, gold).mapping)
            assert rank([predicted[index].group for index, _ in solution.matches]) == best
            assert rank_of_mapping(predicted, gold, solution.mapping) == best
    assert 100 < taken < 600


def test_search_and_solver_agree_beyond_brute_force():
    rng = random.Random(1)
    for _ in range(10):
        predicted, gold = random_facts(rng, "abcdefgh", 18), random_facts(rng, "stuvwxyz", 18)
        searched, solved = (best_match(predicted, gold, one) for one in (SEARCH_ONLY, SOLVER_ONLY))
        assert len(searched.matches) == len(solved.matches) == solved.upper_bound


def test_a_spent_budget_leaves_true_bounds():
    rng = random.Random(2)
    predicted, gold = random_facts(rng, "abcdefgh", 20), random_facts(rng, "stuvwxyz", 20)
    matches, _, upper_bound = best_match(predicted, gold, Budget(1, 0))
    assert len(matches) <= len(best_match(predicted, gold).matches) < upper_bound


def random_sbn(rng, size, relations=0.2):
    words = []
    for number in range(size):
        if rng.random() < relations:
            words.append("NEGATION -1")
        words.append(rng.choice(["cat.n.01", "dog.n.01", "run.v.01"]))
        if number and rng.random() < 0.6:
            words.append(f"{rng.choice(['Agent', 'Theme'])} -{rng.randint(1, number)}")
    return facts_of(parse(" ".join(words)))


@pytest.mark.parametrize("large_box", [2, 30])
def test_the_solvers_pools_of_members_lose_nothing(monkeypatch, large_box):
    monkeypatch.setattr("spacy_drs_roles.scoring.matching.solver._LARGE_BOX", large_box)
    rng = random.Random(3)
    for _ in range(100):
        predicted, gold = (random_sbn(rng, rng.randint(1, 8)) for _ in range(2))
        searched, solved = (best_match(predicted, gold, one) for one in (SEARCH_ONLY, SOLVER_ONLY))
        assert len(searched.matches) == len(solved.matches) == solved.upper_bound
        assert rank_of_mapping(predicted, gold, solved.mapping)[0] == len(solved.matches)


def test_a_document_with_too_many_candidates_gets_bounds():
    chain = [Fact("Of", (f"x{i}", f"x{i + 1}"), Group.ROLES, "Of") for i in range(400)]
    star = [Fact("Of", ("x", f"x{i}"), Group.ROLES, "Of") for i in range(400)]
    matches, _, upper_bound = best_match(chain, star)
    assert (len(matches), upper_bound) == (1, 400)
    assert len(best_match(chain, chain).matches) == 400


@pytest.mark.parametrize("shuffled", [False, True])
def test_a_long_document_scores_no_less_than_its_sentences(shuffled):
    rng = random.Random(4)

    def sentence(number, role):
        nouns = "person.n.01 EQU speaker", f"time.n.08 TPR now w{number}.n.01"
        return f"{nouns[0]} v{number}.v.01 {role} -1 Time +1 Theme +2 {nouns[1]}"

    gold = [sentence(number, "Agent") for number in range(300)]
    kept = [number for number in range(300) if number % 10]
    if shuffled:
        rng.shuffle(kept)
    predicted = [sentence(number, "Agent" if number % 3 else "Patient") for number in kept]
    alone = [score_drs(parse(one), parse(gold[n])) for one, n in zip(predicted, kept, strict=True)]
    whole = score_drs(parse(" ".join(predicted)), parse(" ".join(gold)))
    # The sentences have a box each, and the whole has one.
    assert whole.counts.matched == sum(one.counts.matched - 1 for one in alone) + 1


@pytest.mark.parametrize("size, f1", [(50, 86.40), (100, 88.29), (600, 90.14)])
def test_long_documents_get_their_score_under_defaults(local, size, f1):
    pair = (next(load(local("cases") / f"doc{size}.{side}.sbn")) for side in ("pred", "gold"))
    result = score_drs(*pair)
    assert round(100 * result.counts.f1, 2) >= f1
    assert result.is_optimal or size == 600
