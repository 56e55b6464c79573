import json
import random
from pathlib import Path

import pytest
from merge_builder import TRUSTING, labelled

from spacy_drs_roles.drs import parse
from spacy_drs_roles.errors import InputError
from spacy_drs_roles.merge import ROLE_KINDS, Calibration, Edit, Merger
from spacy_drs_roles.merge.calibration.outcomes import Study
from spacy_drs_roles.merge.calibration.regression import calibrate, fit
from spacy_drs_roles.merge.policies.role_features import ROLE_FEATURES

DRS = "fox.n.01 run.v.01 Theme -1 {} +1 barn.n.01"


def study(cases):
    """The parser says Location and the labeller Destination, with a score; the gold is either."""
    documents = [
        (
            parse(DRS.format("Location")),
            labelled(f"Foxes ran into barn {number}", "Theme 1 0", f"Destination 1 3 {score}"),
            parse(DRS.format(gold)),
        )
        for number, (score, gold) in enumerate(cases)
    ]
    return Study(documents, None)


def test_the_fit_finds_where_the_labeller_is_right():
    sample = study([(0.99, "Destination"), (0.6, "Location")] * 20)
    fitted = fit(sample.role_outcomes(Calibration.blank()), Calibration.blank(), 0.1)
    merger = Merger(calibration=fitted)
    assert [bool(merger.merge(c.drs, c.labelling).edits) for c in sample.cases] == [
        True,
        False,
    ] * 20
    assert sample.gain(sample.merge([fitted])) == pytest.approx(100 - 100 * sample.baseline)


def test_the_fit_learns_which_roles_the_labeller_gets_wrong():
    def document(number, role, right):
        labelling = labelled(f"Foxes ran into barn {number}", "Theme 1 0", f"{role} 1 3")
        return parse(DRS.format("Location")), labelling, parse(DRS.format(right))

    cases = [("Path", "Path"), ("Goal", "Location")] * 20
    sample = Study([document(number, *case) for number, case in enumerate(cases)], None)
    offsets = fit(sample.role_outcomes(Calibration.blank()), Calibration.blank(), 50).offsets
    assert offsets["roles"]["new Path"] > 0 > offsets["roles"]["Location > Goal"]


def test_a_parser_that_is_always_right_learns_to_ignore_the_labeller():
    result = calibrate(study([(1.0, "Location")] * 60))
    assert result.default_gain < 0 == result.fitted_gain
    assert not result.is_default


def test_the_default_is_kept_unless_it_is_beaten():
    result = calibrate(study([(1.0, "Destination")] * 20))
    assert result.calibration == Merger().calibration
    assert result.default_gain > 0


@pytest.mark.parametrize("copies", [1, 20])
def test_calibrating_fits_senses_too(copies):
    def document(number, probability, right):
        labelling = labelled(" ".join([f"Foxes/fox.n.01 ran/run.v.02 {number}"] * copies))
        senses = ("run.v.02", probability), ("run.v.01", 1 - probability)
        labelling.senses = dict.fromkeys(range(1, 3 * copies, 3), senses)
        parsed, gold = (parse(f"fox.n.01 run.v.0{n} Theme -1 " * copies) for n in (1, right))
        return parsed, labelling, gold

    cases = [(0.9, 2), (0.6, 1)] * (20 // copies)
    sample = Study([document(number, *case) for number, case in enumerate(cases)], None)
    fitted = fit(sample.word_outcomes(), Calibration.blank(), 0.1)
    assert sample.gain(sample.merge([fitted])) == pytest.approx(100 - 100 * sample.baseline)


def test_a_file_comes_back_even_from_windows(tmp_path):
    path = tmp_path / "parser.json"
    TRUSTING.save(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert Merger(calibration=path).calibration == TRUSTING


def test_a_calibration_of_version_1_keeps_its_weights_and_its_edits():
    path = Path(__file__).with_name("calibration-v1.json")
    stored, calibration = json.loads(path.read_text()), Calibration.load(path)
    assert calibration.edits == tuple(stored["edits"]) == ROLE_KINDS
    assert not calibration.offsets["roles"]
    assert {name: w for name, w in calibration.weights["roles"].items() if w} == stored["weights"]
    assert Calibration.from_dict(calibration.to_dict()) == calibration


def weighing(**roles):
    return {"weights": {**TRUSTING.weights, "roles": TRUSTING.weights["roles"] | roles}}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a calibration"),
        ({"version": 99}, "version 99"),
        (weighing(bias="1"), "numbers"),
        (weighing(bias=float("nan")), "numbers"),
        (weighing(bais=1.0), "'bais', which is no feature of roles"),
        ({"weights": {**TRUSTING.weights, "names": {"bias": 1}}}, "no weight for 'SBN'"),
        ({"weights": {"roles": TRUSTING.weights["roles"]}}, "no weight for 'concepts'"),
        ({"version": 1, "edits": [], "weights": {"bias": 1}}, "no weight for 'attaches'"),
        ({"offsets": {"roles": {"old Agent": None}}}, "numbers"),
        ({"offsets": {"rules": {}}}, "'rules', which is no stage"),
        ({"edits": ["rewrite"]}, "relabel, flip"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, change, cause):
    path = tmp_path / "parser.json"
    path.write_text(json.dumps(TRUSTING.to_dict() | change))
    with pytest.raises(InputError, match=f"parser.json: .*{cause}"):
        Calibration.load(path)


def test_a_mangled_file_gives_a_calibration_or_our_error(tmp_path):
    rng, path = random.Random(0), tmp_path / "parser.json"
    refused, flip = 0, Edit("flip", (), (), (), (), None, "")
    for _ in range(500):
        text = json.dumps(TRUSTING.to_dict())
        start = rng.randrange(len(text))
        patch = rng.choice(["", "[", "null", '"', "{}", "9" * 5000, "[" * 5000, "\0", "1e999"])
        path.write_text(text[:start] + patch + text[start + rng.randrange(8) :])
        try:
            assert 0 <= Calibration.load(path).confidence(flip, [1.0] * len(ROLE_FEATURES)) <= 1
        except InputError:
            refused += 1
    assert 0 < refused < 500
