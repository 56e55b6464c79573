import json
import pickle
import subprocess
import sys
import warnings

import pytest
import spacy
from labeller_builder import roles
from spacy.tokens import Doc, DocBin

from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.merge import Calibration
from spacy_drs_roles.pipeline.bundled import BUNDLED_WEIGHTS
from spacy_drs_roles.pipeline.storage import ROLES

TEXT = "He jumped into the train."
WRONG = {
    "sbn": "male.n.02 jump.v.01 Theme -1 Time +1 Stimulus +2 time.n.08 TPR now train.n.01",
    "clauses": 'b1 REF x1\nb1 male "n.02" x1\nb1 REF e1\nb1 jump "v.01" e1\nb1 Theme e1 x1\n'
    'b1 Stimulus e1 x2\nb1 REF x2\nb1 train "n.01" x2\n',
}


def merged(nlp, drs=WRONG["sbn"]):
    doc = nlp.make_doc(TEXT)
    doc._.drs = drs
    return nlp(doc)


def results(doc):
    return roles(doc), doc._.drs, doc._.drs_merged, doc._.drs_edits


def run_python(code, tmp_path):
    (tmp_path / "script.py").write_text(code)
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("drs", WRONG.values(), ids=WRONG)
def test_the_merger_corrects_either_notation(nlp, drs):
    doc = merged(nlp, drs)
    assert doc._.drs == drs
    assert doc._.drs_merged == drs.replace("Stimulus", "Destination")
    (edit,) = doc._.drs_edits
    assert (edit.before[0].name, edit.after[0].name) == ("Stimulus", "Destination")
    assert [doc[i].text for i in edit.tokens] == ["jumped", "train"]


def test_a_doc_without_a_drs_passes_through(nlp):
    doc = nlp(TEXT)
    assert (doc._.drs, doc._.drs_merged, doc._.drs_edits) == (None, None, [])


@pytest.mark.parametrize("drs", ["", "???", 'b1 REF x1\nb1 alwayswrong "n.01" x1\n'])
def test_a_drs_with_nothing_to_repair_comes_back_as_it_was(nlp, drs):
    doc = merged(nlp, drs)
    assert (doc._.drs_merged, doc._.drs_edits) == (drs, [])


def test_a_merger_without_roles_names_the_fix():
    alone = spacy.blank("en")
    alone.add_pipe("drs_merger")
    with pytest.raises(DrsRolesError, match='add_pipe\\("drs_srl"'):
        merged(alone)


def test_a_bad_doc_in_a_batch_costs_no_other():
    nlp = spacy.blank("en")
    nlp.add_pipe("drs_srl")
    nlp.add_pipe("drs_merger")
    failed = []
    nlp.set_error_handler(lambda name, pipe, docs, error: failed.extend(docs))
    docs = [nlp.make_doc(TEXT) for _ in range(4)]
    for doc, drs in zip(docs, [WRONG["sbn"], 7, None, WRONG["clauses"]], strict=True):
        doc._.drs = drs
    right = {name: drs.replace("Stimulus", "Destination") for name, drs in WRONG.items()}
    assert [doc._.drs_merged for doc in nlp.pipe(docs)] == [right["sbn"], None, right["clauses"]]
    assert [doc._.drs for doc in failed] == [7]


def test_a_doc_survives_every_serialisation(nlp):
    doc = merged(nlp)
    vocab = spacy.blank("en").vocab
    stored = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    copies = [
        Doc(vocab).from_bytes(doc.to_bytes()),
        *DocBin().from_bytes(stored).get_docs(vocab),
        pickle.loads(pickle.dumps(doc)),
        doc.copy(),
    ]
    assert [results(copy) for copy in copies] == [results(doc)] * 4


def test_edits_never_point_at_other_words(nlp):
    doc = merged(nlp)
    with warnings.catch_warnings(action="ignore"):
        others = [doc[1:].as_doc(copy_user_data=True), Doc.from_docs([nlp("Ida ran."), doc])]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    assert [other._.drs_edits for other in [*others, doc]] == [[]] * 3


def test_the_arguments_can_be_spans_too():
    nlp = spacy.blank("en")
    nlp.add_pipe("drs_srl", config={"spans_key": "sc"})
    doc = nlp(TEXT)
    spans = [(span.label_, span.text) for span in doc.spans["sc"]]
    assert spans == [(role, span) for _, role, _, span in roles(doc)] != []
    assert spans[0][0] in spacy.displacy.render(doc, style="span")


def test_a_later_format_is_refused(nlp):
    doc = nlp(TEXT)
    doc.user_data[ROLES]["version"] += 1
    with pytest.raises(DrsRolesError, match="upgrade"):
        roles(doc)


def test_an_unused_pipeline_is_saved_whole_and_can_be_sourced(nlp, tmp_path):
    calibration = tmp_path / "calibration.json"
    nlp.get_pipe("drs_merger").merger.calibration.save(calibration)
    fresh = spacy.blank("en")
    fresh.add_pipe("drs_srl")
    fresh.add_pipe("drs_merger", config={"calibration": str(calibration)})
    fresh.to_disk(tmp_path / "pipeline")
    calibration.unlink()
    loaded = spacy.load(tmp_path / "pipeline")
    sourced = spacy.blank("en")
    for name in loaded.pipe_names:
        sourced.add_pipe(name, source=loaded)
    from_bytes = spacy.util.load_model_from_config(fresh.config).from_bytes(fresh.to_bytes())
    for other in loaded, sourced, from_bytes:
        assert results(merged(other)) == results(merged(nlp))
    assert isinstance(loaded.get_pipe("drs_merger").merger.calibration, Calibration)


def test_the_weights_are_small():
    assert all(path.stat().st_size < 50_000_000 for path in BUNDLED_WEIGHTS.values())


def test_analyze_pipes_knows_what_the_merger_needs(nlp):
    assert not any(nlp.analyze_pipes()["problems"].values())
    alone = spacy.blank("en")
    alone.add_pipe("drs_merger")
    assert alone.analyze_pipes()["problems"] == {"drs_merger": ["doc._.frames"]}


@pytest.mark.parametrize("host", ["en_core_web_sm", "transformer"])
def test_another_pipelines_annotations_stay_as_they_were(nlp, host, tiny_bert):
    if host == "transformer":
        other = spacy.blank("en")
        other.add_pipe("transformer", config={"model": {"name": tiny_bert}})
        other.initialize()
    else:
        other = pytest.importorskip(host).load()

    def annotations(doc):
        vectors = doc._.trf_data.tensors[0] if host == "transformer" else doc.tensor
        return doc.to_json(), vectors.tolist()

    before = annotations(other(TEXT))
    other.add_pipe("drs_srl")
    assert annotations(other(TEXT)) == before
    assert roles(other(TEXT)) == roles(nlp(TEXT))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes_with_only_spacy_imported(nlp, method, tmp_path):
    code = f"""
import json, multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    nlp = spacy.blank("en")
    nlp.add_pipe("drs_srl")
    nlp.add_pipe("drs_merger")
    docs = [nlp.make_doc({TEXT!r}) for _ in range(40)]
    list(nlp.pipe([{TEXT!r}] * 200))
    for doc in docs:
        doc._.drs = {WRONG["sbn"]!r}
    docs = nlp.pipe(docs, n_process=2, batch_size=10)
    print(json.dumps([[len(doc._.frames), doc._.drs_merged] for doc in docs]))
"""
    assert run_python(code, tmp_path) == [[1, merged(nlp)._.drs_merged]] * 40


def test_a_user_of_other_pipes_imports_little_of_ours(tmp_path):
    code = """
import json, sys, spacy
spacy.tokens.Doc.set_extension("frames", default="mine")
assert spacy.blank("en")("Hi")._.frames == "mine"
print(json.dumps([name for name in sys.modules if name.startswith("spacy_drs_roles.")]))
"""
    assert {name.rpartition(".")[2] for name in run_python(code, tmp_path)} == {
        *("errors", "srl", "frames"),
        *("pipeline", "factories", "bundled", "extensions", "storage"),
    }
