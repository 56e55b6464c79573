"""The commands tell the language, say which they chose, and refuse one without weights."""

import json
from pathlib import Path

import pytest

from spacy_drs_roles.cli import language
from spacy_drs_roles.errors import InputError

ENGLISH = ["He jumped into the train.", "Nora heard the whistle."]
GERMAN = ["Der Hund läuft schnell über die Straße.", "Ich habe gestern keinen Kuchen gegessen."]
FRENCH = ["Le chien traverse vite la rue.", "Je ne veux pas manger ce gâteau avec vous."]


@pytest.fixture(autouse=True)
def weights(monkeypatch):
    monkeypatch.setattr(language, "BUNDLED_WEIGHTS", {"en": None, "de": None})


@pytest.mark.parametrize(
    ("told", "name", "texts", "code", "said"),
    [
        (None, "texts", ENGLISH, "en", "English (from the texts)"),
        (None, "texts", GERMAN, "de", "German (from the texts)"),
        (None, "p00/d0001/de.drs.sbn", ENGLISH, "de", "German (from the file's name)"),
        (None, "texts", ["", " "], "en", "English (by default)"),
        ("en", "de.raw", FRENCH, "en", None),
    ],
)
def test_the_choice(told, name, texts, code, said, capsys):
    assert language.choose_language(told, name, texts) == code
    assert capsys.readouterr().err == (f"Language: {said}.\n" if said else "")


@pytest.mark.parametrize(
    "line",
    [
        "label texts",
        "label english --lang FR",
        "merge drss --text texts",
        "merge both.tsv",
        "calibrate both.tsv drss",
        "report both.tsv",
        "ray label texts -o out",
        "ray merge both.tsv -o out",
    ],
)
def test_a_language_without_weights_is_refused_by_name(cli, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("spacy_drs_roles.pipeline.distributed.cluster", None)
    drss = ["dog.n.01 cross.v.01 Agent -1", "eat.v.01 Patient +1 cake.n.03"]
    both = [f"{text}\t{drs}" for text, drs in zip(FRENCH, drss, strict=True)]
    for name, lines in {
        "texts": FRENCH,
        "english": ENGLISH,
        "drss": drss,
        "both.tsv": both,
    }.items():
        Path(name).write_text("\n".join(lines))
    outcome = cli(*line.split())
    assert (outcome.status, outcome.out) == (1, "")
    assert "French" in outcome.err and "English (en), German (de)" in outcome.err


def test_a_user_s_pipeline_has_its_own_language(tmp_path):
    def choose(own, texts):
        meta = {"lang": own, "name": "mine", "version": "1.0.0"}
        (tmp_path / "meta.json").write_text(json.dumps(meta))
        return language.choose_language(None, "texts", texts, model=str(tmp_path))

    assert [choose("fr", FRENCH), choose("ca", FRENCH), choose("xx", GERMAN)] == ["fr", "ca", "de"]
    with pytest.raises(InputError, match=r"French .* is for English"):
        choose("en", FRENCH)
