"""The commands tell the language, say which they chose, and refuse one without weights."""

import json
import os
from pathlib import Path

import pytest

from spacy_drs_roles.cli import language
from spacy_drs_roles.errors import InputError
from spacy_drs_roles.lang import supported_codes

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


@pytest.mark.parametrize("told", [None, *supported_codes()])
def test_a_folder_with_several_languages_is_english_unless_told(cli, tmp_path, told):
    nouns = {"de": "Hund", "en": "dog", "it": "cane", "nl": "hond"}
    options, noun = ("--lang", told) if told else (), nouns[told or "en"]
    folder = tmp_path / "p00" / "d0001"
    folder.mkdir(parents=True)
    for code, word in nouns.items():
        (folder / f"{code}.raw").write_text(word)
        (folder / f"{code}.drs.sbn").write_text(f"dog.n.01 % {word} [0-{len(word)}]\n")
    converted = cli("convert", tmp_path, *options, "-o", tmp_path / "roles")
    assert json.loads((tmp_path / "roles").read_text())["text"] == noun
    assert ("English (from the file's name)" in converted.err) == (not options)
    assert noun in cli("merge", tmp_path, "--srl", tmp_path / "roles", *options).out


def test_frames_tell_the_language_where_nothing_else_has_texts(cli, tmp_path):
    (tmp_path / "drss").write_text("dog.n.01\ncake.n.03\n")
    records = [{"text": text, "tokens": text.split(), "frames": []} for text in GERMAN]
    (tmp_path / "roles").write_text("\n".join(map(json.dumps, records)))
    assert "German (from" in cli("merge", tmp_path / "drss", "--srl", tmp_path / "roles").err
    reading, writing = os.pipe()
    os.write(writing, (tmp_path / "roles").read_bytes())
    os.close(writing)
    assert "German (from" in cli("merge", tmp_path / "drss", "--srl", f"/dev/fd/{reading}").err
    os.close(reading)


def test_ids_are_not_taken_for_texts(cli, tmp_path):
    (tmp_path / "own.tsv").write_text("1\tdog.n.01\n2\tcat.n.01\n")
    assert "give them, one a line, with --text" in cli("merge", tmp_path / "own.tsv").err
