import io

from spacy_drs_roles.srl import jsonl
from spacy_drs_roles.srl.frames import Argument, Frame
from spacy_drs_roles.srl.tokens import from_words


def test_a_long_document_is_written_in_pieces_as_the_same_line():
    labelling = from_words(["Zoë\u2028", "ran"] * 2500)
    labelling.frames = [Frame(i + 1, (Argument("Theme", i, i, i + 1),)) for i in range(0, 5000, 2)]
    labelling.tags = {"concept": ["", "run"] * 2500}
    file = io.StringIO()
    jsonl.dump([labelling], file)
    assert file.getvalue() == jsonl.dumps(labelling) + "\n"
