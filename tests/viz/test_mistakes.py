import pytest

from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.srl.frames import Argument, Frame
from spacy_drs_roles.srl.tokens import from_words
from spacy_drs_roles.viz.report import mistakes
from spacy_drs_roles.viz.report.mistakes import ErrorSource


def judge(predicted, gold):
    return mistakes.judge(predicted, gold, load_lang("en"))


def labelled(text, *roles):
    labelling = from_words(text.split())
    labelling.frames = [
        Frame(verb, (Argument(role, head, head, head + 1),)) for role, verb, head in roles
    ]
    return labelling


@pytest.mark.parametrize(
    ("text", "predicted", "gold", "sources"),
    [
        ("owls hear mice", ("Agent", 1, 0), [("Experiencer", 1, 0)], [ErrorSource.OVERPREDICTED]),
        ("owls hear mice", ("Agent", 1, 0), [("Agent", 1, 0)], []),
        ("owls hear mice", ("Topic", 1, 2), [("Stimulus", 1, 2)], []),
        ("it rains", ("Theme", 1, 0), [], [ErrorSource.EXTRA]),
        ("dream of the sea", ("Source", 0, 3), [("Topic", 0, 3)], [ErrorSource.PREPOSITIONAL]),
        ("owls try to fly", ("Goal", 1, 3), [("Theme", 1, 3), ("Agent", 3, 0)], []),
        (
            "wash her car",
            ("Patient", 0, 1),
            [("User", 2, 1)],
            [ErrorSource.EXTRA, ErrorSource.POSSESSIVE],
        ),
        ("wash his car", ("Patient", 0, 1), [], [ErrorSource.EXTRA, ErrorSource.POSSESSIVE]),
        ("give her mice", ("Patient", 0, 1), [("Recipient", 0, 1)], []),
    ],
)
def test_the_papers_four_sources(text, predicted, gold, sources):
    assert judge(labelled(text, predicted), labelled(text, *gold))[0].sources == sources


def test_a_missed_role_has_no_source():
    (missed,) = judge(labelled("owls hoot"), labelled("owls hoot", ("Agent", 1, 0)))
    assert (str(missed), missed.sources) == ("no role(hoot, owls), gold: Agent", [])


def test_an_inverse_is_the_role_itself():
    gold = labelled("big owls", ("AttributeOf", 0, 1))
    (right,) = judge(labelled("big owls", ("Attribute", 1, 0)), gold)
    assert str(right) == "Attribute(owls, big)"
    turned = judge(labelled("big owls", ("Attribute", 0, 1)), gold)
    assert [(one.predicted, one.gold) for one in turned] == [
        ("Attribute", None),
        (None, "Attribute"),
    ]


def test_a_neighbour_with_a_role_of_its_own_is_no_stand_in():
    gold = labelled("feed baby owls", ("Recipient", 0, 2), ("Theme", 2, 1))
    assert judge(labelled("feed baby owls", ("Recipient", 0, 1)), gold)[0].gold is None
