"""What German, Dutch and Italian do that English does not."""

import random

import pytest
from srl_samples import layer_document, triples

from spacy_drs_roles import drs
from spacy_drs_roles.lang import load_lang, wordnet
from spacy_drs_roles.srl import drs_documents, jsonl
from spacy_drs_roles.srl.drs_documents.conversion import convert

TOM = 'male.n.02 Name "Tom"'
ME = "person.n.01 EQU speaker"


def converted(code, text, sbn):
    lang = load_lang(code)
    return convert(*drs_documents.lay_out(drs.parse(sbn)._replace(text=text), None, lang), lang)


CASES = {
    "separable verb, German": (
        "de",
        "Die Schule fängt bald wieder an.",
        "school.n.01 begin.v.01 Theme -1",
        "fängt Theme Schule",
    ),
    "separable verb, Dutch": (
        "nl",
        "Tom belt de bakker op.",
        f"{TOM} phone.v.01 Agent -1 Recipient +1 baker.n.01",
        "belt Agent Tom, belt Recipient bakker",
    ),
    "compound for two concepts": (
        "de",
        "Tom kauft einen Ziegenkuchen.",
        f"{TOM} buy.v.01 Agent -1 Theme +2 goat.n.01 cake.n.03 MadeOf -1",
        "kauft Agent Tom, kauft Theme Ziegenkuchen",
    ),
    "verb-final clause": (
        "de",
        "Ich schlafe, weil der Hund die Katze gesehen hat.",
        f"{ME} sleep.v.01 Agent -1 EXPLANATION <1 dog.n.01 cat.n.01 see.v.01 Experiencer -2 "
        "Stimulus -1",
        "schlafe Agent Ich, gesehen Experiencer Hund, gesehen Stimulus Katze",
    ),
    "verb-final clause with concepts in the English order": (
        "nl",
        "Ik heb een kat gezien.",
        f"{ME} see.v.01 Experiencer -1 Stimulus +1 cat.n.01",
        "gezien Experiencer Ik, gezien Stimulus kat",
    ),
    "polite pronoun": (
        "de",
        "Kennen Sie sie?",
        "know.v.04 Experiencer +1 Stimulus +2 person.n.01 EQU hearer female.n.02",
        "Kennen Experiencer Sie, Kennen Stimulus sie",
    ),
    "fused preposition, German": (
        "de",
        "Tom schläft im Garten.",
        f"{TOM} sleep.v.01 Agent -1 Location +1 garden.n.01",
        "schläft Agent Tom, schläft Location Garten",
    ),
    "fused and elided preposition": (
        "it",
        "Tom dorme nell'ufficio.",
        f"{TOM} sleep.v.01 Agent -1 Location +1 office.n.01",
        "dorme Agent Tom, dorme Location ufficio",
    ),
    "clitic": (
        "it",
        "Tom mi aiuta.",
        f"{TOM} {ME} help.v.01 Agent -2 Beneficiary -1",
        "aiuta Agent Tom, aiuta Beneficiary mi",
    ),
    "attached clitic": (
        "it",
        "Tom deve aiutarlo.",
        f"{TOM} NECESSITY <1 help.v.01 Agent -1 Beneficiary +1 male.n.02",
        "aiutarlo Agent Tom",
    ),
    "dropped subject beside a clitic": (
        "it",
        "L'ha visto.",
        "male.n.02 male.n.02 see.v.01 Stimulus -2 Experiencer -1",
        "visto Stimulus L'",
    ),
    "dropped subject beside an article": (
        "it",
        "Ha mangiato la mela.",
        "female.n.02 eat.v.01 Agent -1 Patient +1 apple.n.01",
        "mangiato Patient mela",
    ),
    "dropped subject beside its possessive": (
        "it",
        "Dormo a casa mia.",
        f"{ME} sleep.v.01 Agent -1 Location +1 house.n.01 User +1 {ME}",
        "Dormo Location casa, casa User mia",
    ),
}


@pytest.mark.parametrize(("code", "text", "sbn", "expected"), CASES.values(), ids=CASES)
def test_roles_find_their_words_and_nothing_is_left_open(code, text, sbn, expected):
    labelling = converted(code, text, sbn)
    assert triples(labelling) == {tuple(role.split()) for role in expected.split(", ")}
    assert labelling.open_predicates == labelling.open_heads == []


def test_a_dropped_subject_is_not_on_the_auxiliary_that_the_layers_give_it(tmp_path):
    (tmp_path / "drs").write_text("p01/d0001,entity.n.01 huge.a.01 AttributeOf -1\n")
    tokens = "È/NOW/entity.n.01 enorme/IST/huge.a.01/Attribute"
    (tmp_path / "layers").write_text(layer_document("p01/d0001", tokens), encoding="utf-8")
    (labelling,) = drs_documents.convert(
        tmp_path / "drs", tmp_path / "layers", lang=load_lang("it")
    )
    assert (labelling.frames, labelling.open_predicates) == ([], [])


@pytest.mark.parametrize(
    ("code", "text", "position", "lemmas"),
    [
        ("de", "Hunde bellen", 0, {"dog"}),
        ("de", "Er fängt an", 1, {"begin", "start"}),
        ("de", "Er fängt Fische an der Küste", 1, {"catch"}),
        ("de", "Ziegenkuchen", 0, {"cake"}),
        ("nl", "Hij belt haar op", 1, {"call", "phone"}),
        ("it", "Aiutateci", 0, {"help"}),
    ],
)
def test_the_likeliest_concept_of_a_word(code, text, position, lemmas):
    name, _ = load_lang(code).concepts(text.split())[position][0]
    assert wordnet.is_sense(name)
    assert name.split(".")[0] in lemmas


def test_english_words_spell_their_own_concepts():
    assert load_lang().concepts(["dogs", "bark"]) == [(), ()]


@pytest.mark.parametrize("code", ["de", "nl", "it"])
def test_any_words_give_sound_frames(code):
    generator = random.Random(0)
    words = [word for _, text, _, _ in CASES.values() for word in text.split()]
    for _, _, sbn, _ in [*CASES.values()] * 5:
        text = " ".join(generator.choices([*words, "'", "-", "7"], k=generator.randint(1, 20)))
        labelling = converted(code, text, sbn)
        assert "".join(labelling.tokens) == text.replace(" ", "")
        assert jsonl.from_dict(jsonl.to_dict(labelling)) == labelling
