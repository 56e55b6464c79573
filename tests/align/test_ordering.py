import random
import re
from itertools import combinations, pairwise

from spacy_drs_roles.align.ordering import best_ordered_matching
from spacy_drs_roles.drs import parse
from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.srl.drs_documents.conversion import convert
from spacy_drs_roles.srl.tokens import from_words


def test_the_ordered_matching_earns_as_much_as_brute_force():
    def rises(pairs):
        return all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(pairs))

    rng = random.Random(0)
    for _ in range(300):
        fits = [
            {token: rng.randint(1, 4) for token in rng.sample(range(5), rng.randint(0, 3))}
            for _ in range(rng.randint(0, 4))
        ]
        every = [(concept, token) for concept, fit in enumerate(fits) for token in fit]
        options = [some for size in range(5) for some in combinations(every, size) if rises(some)]
        found = sorted(best_ordered_matching(fits))
        assert rises(found)
        assert sum(fits[c][t] for c, t in found) == max(
            sum(fits[c][t] for c, t in some) for some in options
        )


def test_frequent_words_of_a_long_text_stay_with_their_own_sentence():
    """The sentences grow, so the place of a concept's word is not in proportion to its own."""
    sbn, words, expected = [], [], set()
    for number in range(120):
        noun = re.sub(r"\d", lambda digit: "abcdefghij"[int(digit[0])], f"z{number}k")
        sbn.append(f"male.n.02 see.v.01 Experiencer -1 Stimulus +1 {noun}.n.01")
        start = len(words)
        words += ["He", "saw", noun, *["!"] * (1 if number < 60 else 12)]
        expected |= {(start + 1, "Experiencer", start), (start + 1, "Stimulus", start + 2)}
    frames = convert(parse(" ".join(sbn)), from_words(words), load_lang()).frames
    assert {(f.predicate, a.role, a.head) for f in frames for a in f.arguments} == expected
