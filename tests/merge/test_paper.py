from statistics import mean

import pytest
from merge_builder import clauses, labelled, roles_of

from spacy_drs_roles.cli.inputs import open_inputs
from spacy_drs_roles.drs import Link, load, parse
from spacy_drs_roles.merge import Merger
from spacy_drs_roles.scoring.totals import score
from spacy_drs_roles.workflow.merger.outputs import parser_outputs
from spacy_drs_roles.workflow.sources import Sources

JUMP = """b1 REF x1; b1 male "n.02" x1; b1 REF e1; b1 jump "v.01" e1; b1 Agent e1 x1;
    b1 REF x2; b1 train "n.01" x2; b1 Location e1 x2"""
WORDS = "He jumped into the train ."
ANCHORED = """b1 REF x1          % Someone [0...7]
b1 person "n.01" x1 % Someone [0...7]
b1 REF e1          % fell [8...12]
b1 drop "v.01" e1  % fell [8...12]
b1 Agent e1 x1     % fell [8...12]
"""


def merge(drs, *roles, words=WORDS, **settings):
    return Merger("paper", **settings).merge(drs, labelled(words, *roles, score=None))


def test_concepts_match_by_lemma_and_by_lexicon():
    merged = merge(clauses(JUMP), "Theme 1 0", "Destination 1 4")
    assert roles_of(merged.drs) == {"Theme e1 x1", "Destination e1 x2"}
    edit = merged.edits[0]
    assert (edit.before, edit.after) == ((Link("Agent", "e1", "x1"),), (Link("Theme", "e1", "x1"),))
    assert (edit.words, edit.confidence) == (("jumped", "He"), None)


@pytest.mark.parametrize(
    ("drs", "role", "settings"),
    [
        (JUMP.replace("Location", "Time"), "Destination 1 4", {}),
        (JUMP, "Destination 1 4", {"never_insert": "Goal,Destination"}),
        (JUMP, "Agent 1 4", {}),
        (JUMP.replace("male", "person"), "Theme 1 0", {}),
        (JUMP.replace("Agent e1 x1", 'Agent e1 "speaker"'), "Theme 1 0", {}),
        (JUMP, "Theme 4 0", {}),
        (JUMP, "Nonsense 1 0", {}),
        (JUMP, "Theme 1 0", {"matching": "token"}),
    ],
)
def test_restrictions(drs, role, settings):
    merged = merge(clauses(drs), role, **settings)
    assert (merged.drs.source, merged.edits) == (clauses(drs).source, [])


def test_a_role_is_free_once_its_holder_has_another():
    merged = merge(clauses(JUMP), "Location 1 0", "Destination 1 4")
    assert roles_of(merged.drs) == {"Location e1 x1", "Destination e1 x2"}


@pytest.mark.parametrize("words", ["Someone fell", "Well , someone fell"])
def test_anchors_match_whatever_the_concepts(words):
    last = len(words.split()) - 1
    role = f"Theme {last} {last - 1}"
    assert merge(parse(ANCHORED), role, words=words).drs.source == ANCHORED.replace(
        "Agent", "Theme"
    )
    assert not merge(parse(ANCHORED), role, words=words, matching="concept").edits


def test_roles_without_probabilities_get_these_rules_under_the_default_policy():
    labelling = labelled(WORDS, "Agent 1 4", "Source 1 0", "Theme 4 0", score=None)
    assert Merger().merge(clauses(JUMP), labelling) == Merger("paper").merge(
        clauses(JUMP), labelling
    )


@pytest.mark.parametrize(("parser", "published"), [("N18", 0.5), ("N19", 0.3), ("N20", 0.0)])
def test_the_published_gains_are_reproduced(shared, parser, published):
    sources = Sources(shared / "data")
    (output,) = [each for each in parser_outputs(sources, "test") if each.parser == parser]
    gold = list(load(output.gold))
    gains = []
    for run in output.runs:
        with open_inputs(run, output.texts, srl=sources.paper_roles("drs_elmo", "test")) as inputs:
            merger = Merger("paper", inputs.release, "Attribute,Goal,Product")
            pairs = [(drs, merger.merge(drs, roles).drs) for drs, roles in inputs.pairs()]
        before, after = zip(*pairs, strict=True)
        gains.append(100 * (score(after, gold).f1 - score(before, gold).f1))
    assert mean(gains) == pytest.approx(published, abs=0.15)
