import pickle

import pytest

from spacy_drs_roles.errors import InputError
from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.lang.detection import detect_language

TEXTS = [
    ("en", []),
    ("en", ["", "  ", "42"]),
    ("en", ["Hi!"]),
    ("en", ["A teacher's pay is an attorney's"]),
    ("en", ["Leave at 2 pm"]),
    ("en", ["Tom googled lol"]),
    ("en", ["Tom sneezed."]),
    ("en", ["TOM ISN'T HUNGRY."]),
    ("en", ["Johann Wolfgang von Goethe was born in Germany."]),
    ("en", ["Nguyen Tan Dung met Xi Jinping.", "Yeltsin flew to Nizhny Novgorod."]),
    ("en", ['He said: "Ich habe heute leider keine Zeit für dich."', "She wrote «спасибо»."]),
    ("en", ["She flew to 北京 and bought the book there."]),
    ("de", ["Ich bin müde."]),
    ("de", ["Der Hund jagt die Katze.", "", "Tom fängt morgen mit der Arbeit an."]),
    ("nl", ["De hond jaagt op de kat.", "Ik bel je morgen op."]),
    ("it", ["Il cane insegue il gatto.", "Ho comprato un libro."]),
    ("fr", ["Le chien poursuit le chat.", "Nous avons acheté une maison avec un jardin."]),
    ("es", ["El perro persigue al gato.", "Hemos comprado una casa muy bonita ayer."]),
    ("ru", ["Собака гонится за кошкой.", "Мы вчера купили новый дом."]),
    ("zh", ["Tom 买了一本书。"]),
    ("ja", ["私は本を買いました。"]),
    ("und", ["ሰላም ለዓለም"]),
]


@pytest.mark.parametrize(("code", "texts"), TEXTS)
def test_the_language_of_texts(code, texts):
    assert detect_language(iter(texts)) == code


def test_a_language_without_data_is_refused_by_name():
    with pytest.raises(InputError, match="French.*English"):
        load_lang("fr")


def test_there_is_one_value_for_a_language():
    assert pickle.loads(pickle.dumps(load_lang("en"))) is load_lang()
