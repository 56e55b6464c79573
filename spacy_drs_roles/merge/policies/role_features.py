"""The evidence for and against an edit of roles, as numbers of about unit size."""

from collections.abc import Callable, Iterator
from math import log, log1p

from ...align.shared_words import SHARED_WORD_ROLES
from ...drs import Notation
from ...drs.graph import Edge, Node
from ...lang import Lang
from ..alignment import MAX_MARGIN, NOWHERE, Alignment
from ..alignment.fits import SYMBOL
from ..edits import DELETE, RELABEL, ROLE_KINDS, SWAP
from ..lexicon import TOTAL, concept_keys, frame_key, role_key, role_prior, sense_keys
from ..passages import Passage
from ..steps import Features, Proposal
from .evidence import LONG_SENTENCE, disputed_share, excess_length, log_odds
from .role_edits import Claim, RoleChange, role_changes

LONG_DELETION = "deletion in a long sentence"
_WEAK_FIT = SYMBOL - 1


class _Role:
    """A role that an edit removes or adds, among the words."""

    def __init__(self, claim: Claim, alignment: Alignment, lang: Lang) -> None:
        self.lang = lang
        self.alignment = alignment
        self.probability = claim.probability
        self.edge = edge = claim.edge
        self.source, self.target = edge.source, edge.target
        self.ends = tuple(zip((edge.source, edge.target), claim.tokens, strict=True))
        self.owner = owner = _owner(edge)
        word = claim.tokens[owner is not edge.source]
        self.key = role_key(owner, edge)
        self.counts = lang.lexicon.roles.get(concept_keys(owner)[-1], {})
        self.concept, sense = alignment.words.concepts[word], alignment.words.senses[word]
        self.predicted_keys = (
            sense_keys(self.concept, sense) if self.concept and sense else concept_keys(owner)
        )

    def prior(self, end: Node) -> float:
        return role_prior(concept_keys(end), role_key(end, self.edge), self.lang)

    def margin(self) -> float:
        return max(0.0, min(map(self.alignment.margin, (self.source, self.target))))


_OF_A_ROLE: dict[str, Callable[[_Role], float]] = {
    "odds": lambda r: log_odds(r.probability),
    "probability": lambda r: r.probability,
    "certainty": lambda r: -log(1.0001 - r.probability) / 5,
    "source prior": lambda r: r.prior(r.source),
    "target prior": lambda r: r.prior(r.target),
    "predicted sense prior": lambda r: role_prior(r.predicted_keys, r.key, r.lang),
    "never seen": lambda r: r.key not in r.counts,
    "familiarity": lambda r: log1p(r.counts.get(TOTAL, 0)) / 3,
    "concept disputed": lambda r: r.concept not in (None, r.owner.concept),
    "no concept": lambda r: not (r.source.concept and r.target.concept),
    "guessed": lambda r: any(r.alignment.fit(*end) < _WEAK_FIT for end in r.ends),
    "ambiguity": lambda r: 1 - r.margin() / MAX_MARGIN,
    "shared word": lambda r: any(r.alignment.is_shared(token) for _, token in r.ends),
    "other mention": lambda r: any(r.alignment.token(n) not in (i, NOWHERE) for n, i in r.ends),
    "description": lambda r: _ends_at_a_description(r.edge),
    "verb": lambda r: r.owner.pos == "v",
    "other box": lambda r: bool(r.source.box and r.target.box) and r.source.box != r.target.box,
}


class _Revision:
    """What an edit does to the concepts at its ends."""

    def __init__(self, change: RoleChange, passage: Passage, disputed: float, lang: Lang) -> None:
        self.kind = change.kind
        self.is_sbn = passage.conventions.notation is Notation.SBN
        self.excess = excess_length(
            passage.words.tokens, (change.removed + change.added)[0].tokens[0]
        )
        self.disputed = disputed
        removed = [claim.edge for claim in change.removed]
        added = [claim.edge for claim in change.added]
        self.joined = {node for edge in added for node in (edge.source, edge.target)}
        self.left = {node for edge in removed for node in (edge.source, edge.target)} - self.joined
        # For each concept: its sets of roles in training, and its set before and after the edit.
        self.frames = []
        for node in dict.fromkeys(map(_owner, removed + added)):
            edges = [edge for edge in node.edges if edge not in removed]
            edges += [edge for edge in added if node in edge]
            seen = lang.lexicon.frames.get(concept_keys(node)[-1], {})
            self.frames.append((seen, frame_key(node, node.edges), frame_key(node, edges)))


_OF_AN_EDIT: dict[str, Callable[[_Revision], float]] = {
    "old frame seen": lambda e: sum(log1p(seen.get(old, 0)) / 2 for seen, old, _ in e.frames),
    "new frame seen": lambda e: sum(log1p(seen.get(new, 0)) / 2 for seen, _, new in e.frames),
    "makes a repeat": lambda e: sum(_repeats(new) > _repeats(old) for _, old, new in e.frames),
    "ends a repeat": lambda e: sum(_repeats(new) < _repeats(old) for _, old, new in e.frames),
    "attaches": lambda e: any(node.box and not node.edges for node in e.joined),
    "detaches": lambda e: any(node.box and len(node.edges) == 1 for node in e.left),
    "senses disputed": lambda e: e.disputed,
    # The PMB's evaluator matches a concept only at the same depth, so a moved edge risks more.
    "reshapes SBN": lambda e: e.is_sbn and e.kind not in (RELABEL, SWAP),
    "SBN": lambda e: e.is_sbn,
    LONG_SENTENCE: lambda e: e.excess,
    LONG_DELETION: lambda e: e.excess * (e.kind == DELETE),
    "bias": lambda e: 1.0,
}

ROLE_FEATURES = (
    *ROLE_KINDS,
    *(f"{side} {name}" for side in ("old", "new") for name in _OF_A_ROLE),
    *_OF_AN_EDIT,
)


def role_proposals(alignment: Alignment, passage: Passage, lang: Lang) -> Iterator[Proposal]:
    changes = list(role_changes(alignment, passage))
    if not changes:
        return
    disputed = disputed_share(alignment)
    # A role may be part of several edits.
    claims = {claim for change in changes for claim in change.removed + change.added}
    roles = {claim: _Role(claim, alignment, lang) for claim in claims}
    values = {claim: [of(role) for of in _OF_A_ROLE.values()] for claim, role in roles.items()}
    for change in changes:
        features: Features = [kind == change.kind for kind in ROLE_KINDS]
        for side in change.removed, change.added:
            columns = zip(*map(values.__getitem__, side), strict=True)
            features += [sum(column) / len(side) for column in columns] or [0] * len(_OF_A_ROLE)
        revision = _Revision(change, passage, disputed, lang)
        features += [of(revision) for of in _OF_AN_EDIT.values()]
        yield Proposal(change.step(passage), change.needs(), features)


def _repeats(frame: str) -> int:
    roles = frame.split()
    return len(roles) - len(set(roles))


def _owner(edge: Edge) -> Node:
    """The end whose word gives the role."""
    is_quality = edge.role in ("Attribute", "Colour") and edge.target.pos == "a"
    return edge.target if is_quality else edge.source


def _ends_at_a_description(edge: Edge) -> bool:
    """Of `person` and `baker`, it is the person that takes part in things."""
    if edge.role == "Of" or edge.role in SHARED_WORD_ROLES:
        return False
    return any(
        other.target is node and other.role in SHARED_WORD_ROLES
        for node in (edge.source, edge.target)
        for other in node.edges
    )
