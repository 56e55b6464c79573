from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drs_roles.lang.spelling import fingerprint
from spacy_drs_roles.srl.seen_texts import SeenTexts, pack

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"


@settings(derandomize=True)
@given(st.lists(st.text("abA .", max_size=5)), st.text("abA .", max_size=5))
def test_a_text_is_seen_if_its_letters_were_packed(texts, text):
    expected = bool(fingerprint(text)) and fingerprint(text) in map(fingerprint, texts)
    assert (text in SeenTexts(pack(texts))) == expected


def test_commands_count_the_texts_that_the_workflow_hashed(cli, tmp_path, monkeypatch):
    texts = (EXAMPLE / "texts.txt").read_text().splitlines()
    (tmp_path / "train.txt").write_text("\n".join(["Ants dig.", *texts[:3]]).upper())
    assert cli("workflow", "seen", tmp_path / "train.txt", "-o", tmp_path / "seen.bin").status == 0
    seen = SeenTexts((tmp_path / "seen.bin").read_bytes())
    monkeypatch.setattr(SeenTexts, "bundled", lambda lang: seen)
    inputs = EXAMPLE / "parsed.clf", "--text", EXAMPLE / "texts.txt"
    for command, *more in (["merge"], ["calibrate", EXAMPLE / "gold.clf"], ["report"]):
        outcome = cli(command, *inputs, *more)
        assert f"saw in training: 3 of {len(texts)}. Gains on those" in outcome.err
    assert "texts seen in training" in outcome.out
