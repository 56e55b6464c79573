import random
from itertools import combinations, product

import pytest

from spacy_drs_roles.srl.decode import best_frame, learn_conflicts

LABELS = "ABCDE"


def is_coherent(labels, conflicts):
    return conflicts.isdisjoint(combinations(labels, 2))


def gain(words, labels):
    return sum(dict(options).get(label, 0) for options, label in zip(words, labels, strict=True))


def test_the_decoder_agrees_with_brute_force():
    chance = random.Random(0)
    for _ in range(400):
        pairs = [chance.choices(LABELS, k=2) for _ in range(chance.randint(0, 7))]
        conflicts = frozenset(pair for a, b in pairs for pair in [(a, b), (b, a)])
        words = [
            sorted(
                ((label, chance.uniform(-1, 3)) for label in chance.sample(LABELS, count)),
                key=lambda option: -option[1],
            )
            for count in chance.choices(range(4), k=chance.randint(0, 5))
        ]
        choices = product(*([None, *dict(options)] for options in words))
        best = max(gain(words, labels) for labels in choices if is_coherent(labels, conflicts))
        found = best_frame(words, conflicts)
        assert is_coherent(found, conflicts)
        assert gain(words, found) == pytest.approx(best)


def test_a_repeat_gives_way_to_the_second_best_label():
    words = [[("Agent", 5.0)], [("Agent", 4.0), ("Theme", 3.0)]]
    assert best_frame(words, frozenset({("Agent", "Agent")})) == ["Agent", "Theme"]


def test_conflicts_are_learnt_only_from_enough_frames():
    frames = [["Agent", "Time", "Time"], ["Pivot", "Time"]] * 30 + [["Rare"]]
    assert learn_conflicts(frames) == {
        ("Agent", "Agent"),
        ("Pivot", "Pivot"),
        ("Agent", "Pivot"),
        ("Pivot", "Agent"),
    }


def test_a_word_for_each_of_many_labels_does_not_try_every_set_of_them():
    labels = [f"Role{i}" for i in range(60)]
    words = [[(label, 2.0), (labels[i - 1], 1.0)] for i, label in enumerate(labels)]
    assert best_frame(words, frozenset((label, label) for label in labels)) == labels
