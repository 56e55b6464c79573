"""The reduction of a derivation to a term: application, lambda and type change, no directions."""

from dataclasses import dataclass, field

from ..errors import InputError
from .categories import Type, after, arrow, type_of
from .derivations import RULES, Constituent, Derivation, Operation, bottom_up, pop_many


@dataclass(slots=True, eq=False)
class Constant:
    type: Type
    word: int
    coordinates: bool = False
    children = ()


@dataclass(slots=True, eq=False)
class Variable:
    type: Type
    # The applications that have it as their argument. It occurs nowhere else.
    uses: list[Application] = field(default_factory=list, repr=False)
    children = ()


@dataclass(slots=True, eq=False)
class Application:
    type: Type
    function: Term
    argument: Term

    @property
    def children(self) -> tuple[Term, ...]:
        return self.function, self.argument


@dataclass(slots=True, eq=False)
class Abstraction:
    type: Type
    variable: Variable
    body: Term

    @property
    def children(self) -> tuple[Term, ...]:
        return self.variable, self.body


@dataclass(slots=True, eq=False)
class Shift:
    """Type raising or a lexical rule: the paper's `*`."""

    type: Type
    body: Term

    @property
    def children(self) -> tuple[Term, ...]:
        return (self.body,)


Term = Constant | Variable | Application | Abstraction | Shift


def to_term(derivation: Derivation) -> Term:
    """Reduce a derivation. Those that differ only in their use of composition give one term."""
    stack: list[Term] = []
    for node in bottom_up(derivation.root):
        if node.children:
            stack.append(_combine(node, pop_many(stack, len(node.children))))
        else:
            stack.append(Constant(type_of(node.category), node.word))
    return stack[0]


def show(term: Term, derivation: Derivation) -> str:
    """Write a term with the derivation's words: `(whatever (λx1. (*you (like x1))))`."""
    names: dict[Variable, str] = {}
    stack: list[str] = []
    for part in bottom_up(term):
        inner = pop_many(stack, len(part.children))
        match part:
            case Constant():
                stack.append(derivation.words[part.word].text)
            case Variable():
                stack.append(names.setdefault(part, f"x{len(names) + 1}"))
            case Application():
                stack.append(f"({inner[0]} {inner[1]})")
            case Abstraction():
                stack.append(f"(λ{inner[0]}. {inner[1]})")
            case Shift():
                stack.append(f"*{inner[0]}")
    return stack[0]


def _combine(node: Constituent, terms: list[Term]) -> Term:
    operation, side = RULES[node.rule]
    result = type_of(node.category)
    if operation is Operation.SHIFT:
        return Shift(result, terms[0])
    functor, other = terms[side], terms[1 - side]
    term: Term | None = None
    if operation is Operation.COORDINATE:
        term = _coordinate(functor, other, result)
    elif operation is Operation.ABSORB:
        if not other.type.is_punctuation or functor.type.is_punctuation:
            term = _as_type(other, result)
    elif operation is Operation.SUBSTITUTE:
        term = _substitute(functor, other)
    else:
        term = _compose(functor, other, may_compose=operation is Operation.COMPOSE)
    if term and term.type.skeleton == result.skeleton:
        return term
    # Parsers drop punctuation under the names of other rules too.
    for mark, kept in (terms, terms[::-1]):
        if mark.type.is_punctuation and kept.type.skeleton == result.skeleton:
            return kept
    left, right = (child.category for child in node.children)
    cause = f"{operation.value} ({node.rule}) cannot make {node.category} of {left} and {right}"
    raise InputError(cause, line=node.line)


def _as_type(term: Term, wanted: Type) -> Term:
    return term if term.type.skeleton == wanted.skeleton else Shift(wanted, term)


def _takes(function: Type, argument: Type) -> bool:
    return bool(function.parameters) and function.parameters[0].skeleton == argument.skeleton


def _apply(function: Term, argument: Term) -> Term:
    """Apply, and beta-reduce unless that would copy the argument."""
    if isinstance(function, Abstraction) and len(function.variable.uses) == 1:
        application, term = function.variable.uses[0], function.body
        application.argument = argument
    else:
        application = term = Application(after(function.type), function, argument)
    if isinstance(argument, Variable):
        argument.uses.append(application)
    return term


def _abstract(variable: Variable, body: Term) -> Term:
    return Abstraction(arrow(variable.type, body.type), variable, body)


def _compose(function: Term, argument: Term, may_compose: bool) -> Term | None:
    """Application, or composition of the degree that the types call for."""
    variables: list[Variable] = []
    while not _takes(function.type, argument.type) or (may_compose and not variables):
        if not may_compose or not argument.type.parameters:
            return None
        variables.append(Variable(argument.type.parameters[0]))
        argument = _apply(argument, variables[-1])
    term = _apply(function, argument)
    for variable in reversed(variables):
        term = _abstract(variable, term)
    return term


def _substitute(function: Term, argument: Term) -> Term | None:
    if not argument.type.parameters:
        return None
    variable = Variable(argument.type.parameters[0])
    if not _takes(function.type, variable.type):
        return None
    body = _compose(_apply(function, variable), _apply(argument, variable), may_compose=False)
    return body and _abstract(variable, body)


def _coordinate(conjunction: Term, right: Term, result: Type) -> Term | None:
    if not _takes(result, after(result)):
        return _as_type(right, result) if conjunction.type.is_punctuation else None
    conjunct = result.parameters[0]
    word = next(part.word for part in bottom_up(conjunction) if isinstance(part, Constant))
    coordinator = Constant(arrow(conjunct, result), word, coordinates=True)
    return _apply(coordinator, _as_type(right, conjunct))
