"""PropBank's gold as training data: with its own labels, as PMB roles, and as dependencies."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import permutations

from ...errors import InputError
from ...lang import wordnet
from ...srl.frames import ANY_ROLE, DEPENDENCIES, PMB, Argument, Frame, Labelling
from ...srl.propbank import to_labelling, with_trees
from ...srl.propbank.heads import WORDS, is_semi_modal, syntactic_head
from ...srl.propbank.trees import ROOT, Tree, trees_by_document
from ..sources import Sources
from .rolesets import Links, read_examples, read_links

LINKED_SHARE = 0.4  # of a core argument's probability, for its roles in VerbNet
MODIFIER_SHARE = 0.5  # of a modifier's, for the PMB's usual role
_ROLELESS = ("ARGM-DIS", "ARGM-LVB", "ARGM-MOD", "ARGM-NEG", "R-")
_PLAIN_RELATIONS = ("aux", "cc", "expl", "mark", "punct")


def ewt_sentences(sources: Sources, split: str) -> Iterator[tuple[Labelling, Tree]]:
    """The sentences of the English Web Treebank on which PropBank's and UD's tokens agree."""
    for skeleton, conllu in sources.ewt(split):
        if skeleton.parent.exists() and not skeleton.exists():
            continue  # PropBank has left out a few files
        for outcome in with_trees(skeleton, trees_by_document(conllu)):
            if not isinstance(outcome, InputError):
                yield to_labelling(*outcome), outcome[1]


def ewt_gold(sources: Sources, split: str) -> Iterator[Labelling]:
    """The sentences to score against, with the lemmas."""
    for gold, tree in ewt_sentences(sources, split):
        gold.tags["lemma"] = list(tree.lemmas)
        yield gold


def ewt_training_set(sources: Sources, may_learn: Callable[[str], bool]) -> Iterator[Labelling]:
    """Each sentence three times running, once with each label set."""
    links = read_links(sources.rolesets())
    for gold, tree in ewt_sentences(sources, "train"):
        if may_learn(gold.text):
            yield from (gold, as_pmb(gold, tree, links), as_dependencies(gold, tree))


def example_set(sources: Sources, may_learn: Callable[[str], bool]) -> Iterator[Labelling]:
    """The frame files' examples, and again as PMB roles for verbs. Their heads are guesses."""
    links = read_links(sources.rolesets())
    for number, (sentence, lemma) in enumerate(read_examples(sources.rolesets())):
        gold = to_labelling(sentence)
        if not may_learn(gold.text) or not gold.frames:
            continue
        predicate, roleset, _ = sentence.propositions[0]
        concept = lemma if lemma and wordnet.is_sense(f"{lemma}.v.01") else None
        known = {"roleset": roleset, "concept": concept, "sense": concept and "v"}
        tokens = range(len(gold.tokens))
        gold.id = f"{roleset}-{number}"
        gold.tags = {
            name: [known[name] if i == predicate else None for i in tokens] for name in known
        }
        gold.open_predicates = [token for token in tokens if token != predicate]
        yield gold
        if lemma and lemma != "be" and lemma not in WORDS["phase_verbs"]:
            view = replace(gold, label_set=PMB, frames=[], open_heads=[])
            _add_frame(view, gold.frames[0], links)
            yield view


def as_dependencies(gold: Labelling, tree: Tree) -> Labelling:
    frames = []
    for governor, children in sorted(tree.children.items()):
        words = (child for child in children if tree.relations[child] != "punct")
        arguments = tuple(Argument(tree.relations[i], i, i, i + 1, head_only=True) for i in words)
        if arguments and governor != ROOT:
            frames.append(Frame(governor, arguments))
    return Labelling(gold.text, gold.tokens, gold.offsets, frames, gold.id, label_set=DEPENDENCIES)


def as_pmb(gold: Labelling, tree: Tree, links: Links) -> Labelling:
    """What the gold says of the PMB's roles. It says nothing of words other than full verbs."""
    view = replace(gold, label_set=PMB, frames=[], open_heads=[])
    tokens = range(len(gold.tokens))
    closed = {token for token in tokens if _has_no_roles(tree, token)}
    for frame in gold.frames:
        verb = frame.predicate
        if tree.upos[verb] != "VERB" or tree.lemmas[verb] == "be" or verb in closed:
            continue
        # The PMB gives the subject of "began to row" to "row" alone.
        is_phase = tree.lemmas[verb] in WORDS["phase_verbs"] and tree.dependents(verb, "xcomp")
        is_light = (gold.tags["roleset"][verb] or "").endswith(".LV")
        if is_phase or is_light:
            continue
        closed.add(verb)
        arguments = _with_whole_quotations(frame.arguments, tree)
        if tree.relations[verb] == "advcl":
            # For the PMB this `when` is a conjunction.
            arguments = tuple(one for one in arguments if tree.lemmas[one.head] != "when")
        _add_frame(view, Frame(verb, arguments), links)
        for argument in frame.arguments:
            view.open_heads += _other_conjuncts(tree, argument)
    view.open_predicates = [token for token in tokens if token not in closed]
    view.open_heads = sorted(set(view.open_heads))
    return view


def _has_no_roles(tree: Tree, token: int) -> bool:
    lemma = tree.lemmas[token]
    is_plain = lemma in WORDS["without_concept"].get(tree.upos[token], ())
    is_plain = is_plain or tree.relations[token] in _PLAIN_RELATIONS
    return lemma not in ("and", "&") and (is_plain or is_semi_modal(tree, token))


def _add_frame(view: Labelling, frame: Frame, links: Links) -> None:
    roleset = view.tags["roleset"][frame.predicate] or ""
    arguments = []
    for argument in frame.arguments:
        label = argument.role
        if label[3:].isdigit():
            arguments.append(_hedged(argument, links.get((roleset, label), []), LINKED_SHARE))
        elif role := _modifier_role(argument, view.tokens):
            arguments.append(_hedged(argument, [role], MODIFIER_SHARE))
        elif not label.startswith(_ROLELESS):
            view.open_heads.append(argument.head)
    view.frames.append(Frame(frame.predicate, tuple(arguments)))


def _modifier_role(argument: Argument, words: list[str]) -> str | None:
    if argument.role == "ARGM-DIR" and argument.end - argument.start == 1:
        return None  # mostly a particle
    marked = WORDS["marked_roles"].get(argument.role, {})
    opening = map(str.lower, words[argument.start : argument.head + 1][:2])
    usual: str | None = WORDS["modifier_roles"].get(argument.role)
    return next((marked[word] for word in opening if word in marked), usual)


def _hedged(argument: Argument, roles: list[str], share: float) -> Argument:
    """Spread `share` over the likely roles, and leave the rest to any role."""
    if not roles:
        return argument._replace(role=ANY_ROLE)
    (role, score), *others = (
        (role, round(share * count / len(roles), 3)) for role, count in Counter(roles).most_common()
    )
    return argument._replace(role=role, score=score, alternatives=(*others, (ANY_ROLE, 1 - share)))


def _with_whole_quotations(arguments: tuple[Argument, ...], tree: Tree) -> tuple[Argument, ...]:
    """In "The deal, he said, is off", the role goes to the part that has the main predicate."""
    for first, rest in permutations(arguments, 2):
        if rest.role == f"C-{first.role}":
            governor = tree.governors[syntactic_head(tree, range(first.start, first.end))]
            if rest.start <= governor < rest.end and tree.relations[governor] != "xcomp":
                others = (one for one in arguments if one not in (first, rest))
                return (*others, rest._replace(role=first.role))
    return arguments


def _other_conjuncts(tree: Tree, argument: Argument) -> Iterator[int]:
    """The PMB gives a role to each of "goats or hens", and to each of two clauses."""
    span = range(argument.start, argument.end)
    if tree.relations[argument.head] != "cc":
        yield from tree.dependents(syntactic_head(tree, span), "conj", within=span)
