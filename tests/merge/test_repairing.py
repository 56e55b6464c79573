import random

import pytest
from drs_damage import check_repair, damaged
from merge_builder import clauses, labelled

from spacy_drs_roles.drs import parse
from spacy_drs_roles.errors import InputError
from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.merge.repairing import TextAdvisor, repair_with_text

ENGLISH = load_lang("en")
TEXT = labelled(
    "Ida May/female.n.02 gave/give.v.03 owls/owl.n.01 mice/mouse.n.01 .",
    *("Agent 2 1", "Recipient 2 3", "Theme 2 4"),
)
IDA, GIVE = 'female.n.02 Name "Ida May"', "give.v.03 Agent -1 Recipient +1 Theme +2"
WHOLE = f"{IDA} {GIVE} owl.n.01 mouse.n.01"


@pytest.mark.parametrize(
    "broken",
    [
        WHOLE.replace('May"', "M"),
        WHOLE.replace('"Ida May"', "idea.n.01"),
        WHOLE.replace("Recipient", "Wizard"),
        WHOLE.removesuffix("se.n.01"),
        WHOLE.removesuffix(" mouse.n.01"),
        WHOLE.removesuffix(" owl.n.01 mouse.n.01"),
        WHOLE.removeprefix(f"{IDA} "),
    ],
)
def test_the_text_gives_what_is_missing(broken):
    assert repair_with_text(parse(broken), TEXT, ENGLISH).drs.source == WHOLE


def test_the_labeller_says_where_a_dangling_role_belongs():
    broken = f"{IDA} give.v.03 Agent -1 Recipient +5 owl.n.01 mouse.n.01"
    assert repair_with_text(parse(broken), TEXT, ENGLISH).drs.source == broken.replace("+5", "+1")
    drs = clauses('b1 REF e1; b1 give "v.03" e1; b1 Theme e1 x9; b1 REF x1; b1 mouse "n.01" x1')
    assert repair_with_text(drs, TEXT, ENGLISH).drs.source == drs.source.replace("x9", "x1")


@pytest.mark.parametrize(("role", "kept"), [("Of 0 1", "Of +1"), ("Of 1 0", "Of -1")])
def test_the_labeller_says_which_edge_of_a_cycle_is_wrong(role, kept):
    drs = parse("owl.n.01 Of +1 wood.n.01 Of -1")
    source = repair_with_text(drs, labelled("owl wood", role), ENGLISH).drs.source
    assert kept in source and source.count("Of") == 1


def test_any_damage_is_repaired_whatever_the_text():
    texts = [TEXT, labelled(""), labelled('" Ida.n.01 % a,b/a,b.n.01', "Agent 1 3", "Theme 3 1")]
    repaired = 0
    for seed in range(500):
        rng = random.Random(seed)
        try:
            drs = parse(damaged(parse(WHOLE), rng))
        except InputError:
            continue
        repaired += check_repair(drs, None, TextAdvisor(drs, rng.choice(texts), ENGLISH))
    assert repaired > 200
