"""Short ways to write the merger's inputs."""

import re

from spacy_drs_roles.drs import Kind, parse, problems
from spacy_drs_roles.merge import Calibration, replay
from spacy_drs_roles.srl.frames import Argument, Candidate, Frame, Labelling, split_label
from spacy_drs_roles.srl.tokens import find_offsets

# Believes the labeller, whatever the bundled calibration has become.
_OF_WORDS = {"bias": -1.0, "new probability": 3.0, "old probability": -3.0}
TRUSTING = Calibration.blank(
    names={"bias": 0.5, "likeness": 1.0, "word has old": -3.0},
    concepts=_OF_WORDS | {"no synset": 2.0},
    senses=_OF_WORDS | {"no synset": 2.0},
    roles=_OF_WORDS
    | {"delete": 1.5, "swap": 1.0, "refill": 0.5, "new source prior": 0.2, "new target prior": 0.2},
)
# Makes every edit that is proposed.
RECKLESS = Calibration.blank(**{stage: {"bias": 1.0} for stage in TRUSTING.weights})


def clauses(text):
    """A DRS from clauses with semicolons between them."""
    return parse("".join(clause.strip() + "\n" for clause in text.split(";")))


def labelled(words, *roles, score=0.99):
    """`words` may have synsets, as in `ran/run.v.01`. A role is "Agent 1 0", maybe with a score."""
    parts = [word.partition("/") for word in words.split()]
    tokens = [token for token, _, _ in parts]
    text = " ".join(tokens)
    labelling = Labelling(text, tokens, find_offsets(text, tokens))
    if "/" in words:
        synsets = [synset.partition(".") for _, _, synset in parts]
        labelling.tags = {"concept": [s[0] for s in synsets], "sense": [s[2] for s in synsets]}
    frames = {}
    for role in roles:
        label, predicate, head, *given = role.split()
        predicate, head = int(predicate), int(head)
        probability = float(given[0]) if given else score
        if probability is not None and probability < 0.5:
            labelling.candidates.append(Candidate(predicate, head, ((label, probability),)))
        else:
            name, inverse = split_label(label)
            argument = Argument(name, head, head, head + 1, probability, inverse)
            frames.setdefault(predicate, []).append(argument)
    labelling.frames = [Frame(key, tuple(arguments)) for key, arguments in frames.items()]
    return labelling


def check_merged(merger, drs, labelling, merged):
    """Merging touches only what its edits name, spoils nothing, and is idempotent."""
    reworded = {e.before[0].target for e in merged.edits if e.kind in ("sense", "concept")}

    def rest(drs):
        kept = (c for c in drs.clauses if c.kind is not Kind.CONCEPT or c.args[1] not in reworded)
        return [clause[:4] for clause in kept if clause.kind is not Kind.ROLE]

    if not merged.edits:
        assert merged.drs.source == drs.source
        return
    assert not problems(merged.drs, merger.release)
    assert rest(merged.drs) == rest(merged.repaired or drs)
    assert len(replay(drs, merged)) == len(merged.edits)
    again = merger.merge(parse(merged.drs.source), labelling)
    assert (again.drs.source, again.edits) == (merged.drs.source, [])


def roles_of(drs):
    """The roles between referents, less tense."""
    found = (" ".join((c.name, *c.args)) for c in drs.clauses if c.kind is Kind.ROLE)
    return {role for role in found if not re.match("Time|Name", role)}
