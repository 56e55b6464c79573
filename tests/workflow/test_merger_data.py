from merge_builder import labelled

from spacy_drs_roles.drs import parse
from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.merge import Calibration
from spacy_drs_roles.merge.calibration.outcomes import Study
from spacy_drs_roles.workflow.merger.fitting import Fit, Sample
from spacy_drs_roles.workflow.merger.lexicon_building import build_lexicon
from spacy_drs_roles.workflow.sources import Sources


def test_the_bundled_lexicon_is_what_the_workflow_builds(shared):
    lexicon = build_lexicon(Sources(shared / "data"))
    assert lexicon == load_lang().lexicon
    assert "male" in lexicon.words["he"]
    frames = lexicon.frames["see.v.01"]
    assert max(frames, key=frames.get) == "Experiencer Stimulus"


def test_each_language_has_a_lexicon_under_its_own_leakage_rules(shared):
    assert build_lexicon(Sources(shared / "data"), "nl") == load_lang("nl").lexicon
    assert load_lang("nl").lexicon.roles["v"]["*"] < load_lang().lexicon.roles["v"]["*"]


def test_the_default_is_fitted_with_the_edits_that_pay():
    def study(parsed, gold):
        drs = "fox.n.01 run.v.01 Theme -1 {} +1 barn.n.01".format
        roles = "Theme 1 0", "Destination 1 3"
        labellings = (labelled(f"Foxes ran into barn {number}", *roles) for number in range(40))
        return Study([(parse(drs(parsed)), each, parse(drs(gold))) for each in labellings], None)

    wrong = study("Location", "Destination")
    samples = [Sample("N18", wrong), Sample("N20", wrong)]
    calibration, table = Fit(samples, Calibration.blank(), 1.0).default("en")
    assert calibration.edits == ("relabel",)
    gains = {name: float(gain) for name, gain, _ in table.rows}
    assert gains["default"] == gains["all, with the parser left out of the fit"] > 0
    assert gains["without relabel"] == 0
