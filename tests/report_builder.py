"""Inputs for reports."""

import re

from spacy_drs_roles.srl import jsonl
from spacy_drs_roles.srl.frames import Argument, Frame
from spacy_drs_roles.srl.tokens import from_words

HOSTILE = "=1+1 </script><script>document.title='run'</script> <!-- 50% & $x_1^{2}$ \\input #"
RARE_ROLES = [
    *("Asset", "Beneficiary", "Causer", "Destination", "Experiencer", "Goal", "Instrument"),
    *("Location", "Patient", "Recipient", "Source", "Stimulus", "Theme"),
]


def write_roles(path, texts, roles):
    labellings = []
    for text, (verb, arguments) in zip(texts, roles, strict=True):
        labelling = from_words(re.findall(r"n't|\w+?(?=n't)|\w+|\S", text), text)
        heads = {role: labelling.tokens.index(word) for role, word in arguments.items()}
        found = tuple(Argument(role, head, head, head + 1) for role, head in heads.items())
        labelling.frames = [Frame(labelling.tokens.index(verb), found)]
        labellings.append(labelling)
    with open(path, "w", encoding="utf-8") as file:
        jsonl.dump(labellings, file)


def write_owls(folder):
    """Write roles, and give a parser's file and its gold.

    Merging helps 30 documents and harms the next. Then come one that it repairs, one with a helpful
    and a harmful edit, and one for each of `RARE_ROLES`, the last of which the labeller gets wrong.
    """
    drs = 'owl.n.01 hoot.v.01 {} -1 tune.n.01 song.n.01 Name "</script>"'.format
    cases = [({"Agent": "owls"}, drs("Topic"), drs("Agent"))] * 30
    cases += [
        ({"Pivot": "owls"}, drs("Agent"), drs("Agent")),
        ({"Agent": "owls"}, drs("<b>"), drs("Agent")),
        (
            {"Agent": "owls", "Pivot": "tunes"},
            drs("Result +1 Topic"),
            drs("Result +1 Agent"),
        ),
    ]
    answers = [*RARE_ROLES[:-1], "Path"]
    cases += [
        ({role: "owls"}, drs(role), drs(answer))
        for role, answer in zip(RARE_ROLES, answers, strict=True)
    ]
    roles, parsed, gold = zip(*cases, strict=True)
    texts = [f"{HOSTILE} owls hoot tunes {number}" for number in range(len(cases))]
    write_roles(folder / "roles", texts, [("hoot", each) for each in roles])
    (folder / "parsed").write_text("\n".join(parsed))
    (folder / "gold").write_text("\n".join(map("{}\t{}".format, texts, gold)))
    return folder / "parsed", folder / "gold"
