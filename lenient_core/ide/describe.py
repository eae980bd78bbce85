"""A name's declaration in Java, where that came from, and where to read more."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lenient_core.classpath.javadoc import javadoc_link
from lenient_core.classpath.signatures import (
    CONSTRUCTOR,
    OBJECT,
    MemberInfo,
    Signature,
    package_of,
)
from lenient_core.guess.inference import Guess, Inference, TypedName
from lenient_core.ide.doc_comments import INHERITED, Paragraph, abridged, doc_paragraphs
from lenient_core.ide.library.declarations import in_library
from lenient_core.semantics.classes.inheritance import overridden_by
from lenient_core.semantics.library import LibraryClass, signature_of
from lenient_core.semantics.members import Member
from lenient_core.semantics.table import ClassTable
from lenient_core.semantics.types import (
    ClassSymbol,
    Intersection,
    MethodSymbol,
    Type,
    TypeVariable,
    UnknownType,
    VariableSymbol,
    components,
)
from lenient_core.syntax import ast

_LEAST_ALTERNATIVE = 0.05


class Description(NamedTuple):
    """`code` has short names, and `package` is that of its class. `guess` is None where nothing is known.

    `unknown` names the classes in its type that cannot be seen. `library` is a Maven coordinate, a JDK module
    or the name of a jar. `doc` has the paragraphs of its doc comment, where its source is at hand.
    """

    code: str
    guess: Guess | None
    alternatives: list[tuple[str, float]]
    unknown: list[str]
    doc: list[Paragraph]
    package: str
    library: str
    link: str


def describe(inference: Inference, name: TypedName) -> Description | None:
    token, mention, guesses = name
    guess = guesses[0] if guesses else None
    type_ = guess.type if guess else mention.type
    if type_ is None:
        return None
    symbol = inference.symbol(token)
    member = symbol if not isinstance(symbol, ClassSymbol) and symbol and symbol.owner else None
    owner = member.owner if member else symbol if isinstance(symbol, ClassSymbol) else None
    owner = owner or inference.classpath.get(type_.name)
    documented = [symbol]
    if owner and (constructor := _constructor(inference, token)):
        symbol, code = constructor, _member(constructor, OBJECT, constructor.parameters)
        documented.insert(0, constructor)
    elif isinstance(variable := inference.reference(token).symbol, TypeVariable):
        code = _type_parameter(variable)
    elif mention.role == "type":
        code = _class(owner) if owner else short(type_)
    elif member:
        code = _member(member, mention.type, _parameters_at(inference, token))
    else:
        code = f"{short(type_)} {token.value}" + ("(…)" if mention.role == "method" else "")
    link = javadoc_link(owner.info, _as_declared(symbol)) if isinstance(owner, LibraryClass) else ""
    library, home = (owner.library, owner.name) if owner else ("", type_.name)
    is_guessed = bool(guess and guess.source == "model")
    parts = () if is_guessed else components(inference.reference(token).type)
    return Description(
        code,
        guess,
        _alternatives(guesses),
        sorted({short(Signature(one.name)) for one in parts if isinstance(one, UnknownType) and one.name}),
        _doc(documented, inference.model.table),
        package_of(home),
        {"android": "Android"}.get(library, library.replace("jdk/", "JDK module ")),
        link,
    )


def _constructor(inference: Inference, token: ast.Name) -> MethodSymbol | None:
    """The one that `new` calls, for the name of its class, if that is sure and somebody wrote it."""
    written = token.enclosing(ast.TypeNode)
    if written and isinstance(written.parent, ast.ParameterizedType) and written.parent.type is written:
        written = written.parent
    creation = written.parent if written else None
    if not isinstance(creation, ast.ClassInstanceCreation) or creation.type is not written:
        return None
    call = inference.survey.facts_around(token).calls.get(creation)
    if not call or len(call.methods) != 1 or call.methods[0].symbol.owner.is_interface:
        return None
    found = call.methods[0].symbol
    is_written = found.declaration or found.parameters or isinstance(found.owner, LibraryClass)
    return found if is_written and found.owner is inference.symbol(token) else None


def _doc(symbols: Sequence[Member | None], table: ClassTable) -> list[Paragraph]:
    """The first comment among theirs. A method's may be, or hold, that of a method which it overrides."""
    for symbol in filter(None, symbols):
        found = [Paragraph(INHERITED)]
        inherited = overridden_by(symbol) if isinstance(symbol, MethodSymbol) else []
        for one in (symbol, *(method.symbol for method in inherited)):
            if Paragraph(INHERITED) in found and (own := _own_doc(one, table)):
                at = found.index(Paragraph(INHERITED))
                is_alone = len(found) == 1
                found[at : at + 1] = [it for it in own if is_alone or not it.text.startswith("@")]
        if found := [one for one in found if one.text != INHERITED]:
            return abridged(found)
    return []


def _own_doc(symbol: Member, table: ClassTable) -> list[Paragraph]:
    in_source = None if symbol.declaration else in_library(symbol, table, or_outline=False)
    declaration = in_source.declaration if in_source else symbol.declaration
    return doc_paragraphs(declaration) if declaration else []


def short(type_: Signature) -> str:
    """The type without packages, as people write it."""

    def shortened(inner: Signature) -> Signature:
        name = inner.name.removeprefix(f"{package_of(inner.name)}.")
        return Signature(name, tuple(map(shortened, inner.args)), inner.dims)

    return str(shortened(type_))


def _alternatives(guesses: list[Guess]) -> list[tuple[str, float]]:
    """One has its package only where that is all that tells it from another."""
    counts = Counter(short(one.type) for one in guesses)
    return [
        (short(type_) if counts[short(type_)] == 1 else type_.name + "[]" * type_.dims, confidence)
        for type_, confidence, _ in guesses[1:]
        if confidence >= _LEAST_ALTERNATIVE
    ]


def _as_declared(symbol: ClassSymbol | MethodSymbol | VariableSymbol | None) -> MemberInfo | None:
    """A library's member with its own type variables, which is how its documentation names it."""
    if symbol is None or isinstance(symbol, ClassSymbol) or not isinstance(symbol.owner, LibraryClass):
        return None
    members = symbol.owner.info.members.get(symbol.name, ())
    if isinstance(symbol, VariableSymbol):
        return next((one for one in members if one.params is None), None)
    methods = [one for one in members if one.params is not None]
    pairs = zip(symbol.owner.methods(symbol.name), methods, strict=True)
    return next((member for method, member in pairs if method is symbol), None)


def _type_parameter(variable: TypeVariable) -> str:
    bounds = variable.bound.types if isinstance(variable.bound, Intersection) else [variable.bound]
    written = [short(one) for one in map(signature_of, bounds) if one and one != OBJECT]
    return f"{variable.name} extends {' & '.join(written)}" if written else variable.name


def _class(symbol: ClassSymbol) -> str:
    keyword: str = "@interface" if symbol.kind == "annotation" else symbol.kind
    if isinstance(symbol, LibraryClass) and symbol.is_open:
        keyword = ""
    elif symbol.kind == "class" and symbol.is_abstract:
        keyword = "abstract class"
    return f"{keyword} {short(signature_of(symbol.type) or OBJECT)}".lstrip()


def _parameters_at(inference: Inference, token: ast.Name) -> Sequence[Type]:
    """Those that a method has in this call, with what is known of its type variables."""
    call = inference.survey.facts_around(token).calls.get(token.parent or token)
    if not call or not call.methods:
        return ()
    method = call.methods[0]
    return method.parameters if method.symbol.is_varargs else call.parameters or method.parameters


def _member(
    member: MethodSymbol | VariableSymbol, type_: Signature | None, parameters: Sequence[Type]
) -> str:
    """`type_` and `parameters` are those that it has in some place, as far as they are known."""
    head = short(Signature(member.owner.name)) if member.owner and member.owner.name else ""
    if member.name != CONSTRUCTOR:
        declared = member.result if isinstance(member, MethodSymbol) else member.type
        name = f"{head}.{member.name}" if head else member.name
        head = f"{'static ' * member.is_static}{short(type_ or signature_of(declared) or OBJECT)} {name}"
    if isinstance(member, VariableSymbol):
        return head
    pairs = zip(parameters or member.parameters, member.parameters, strict=True)
    types = [short(signature_of(here) or signature_of(declared) or OBJECT) for here, declared in pairs]
    if member.is_varargs:
        types[-1] = types[-1].removesuffix("[]") + "..."
    names = member.parameter_names if len(member.parameter_names) == len(types) else [""] * len(types)
    return f"{head}({', '.join(f'{one} {name}'.strip() for one, name in zip(types, names, strict=True))})"
