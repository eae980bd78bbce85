"""Mistakes in names and declarations."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from lenient_core.checks import edits
from lenient_core.checks.first_values import is_update
from lenient_core.codegen.blocks import prepend
from lenient_core.guess.names.likeness import is_alike
from lenient_core.guess.places import place_of
from lenient_core.guess.words import sub_words
from lenient_core.semantics.members import Member
from lenient_core.semantics.types import MethodSymbol, Symbol, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import KEYWORDS
from lenient_core.text.edits import Edit
from training.fixes.seeds import Mistakes, ValidFile, seeder
from training.names.wrong_names import in_wrong_case, with_typo

_OTHER_WORDS = {
    "length": ("size", "length()", "size()"),
    "size": ("length",),
    "add": ("append", "push", "put"),
    "append": ("add",),
    "put": ("add",),
    "containsKey": ("contains",),
    "next": ("nextString",),
    "println": ("printline", "printIn"),
    "nextInt": ("nextInteger",),
    "min": ("minimum",),
    "max": ("maximum",),
    "true": ("True",),
    "false": ("False",),
    "null": ("NULL", "None"),
}


def used_symbols(file: ValidFile) -> Iterator[tuple[Member, list[ast.Name]]]:
    """Each is as likely as any other, or `System.out.println` would be most of the seeds."""
    uses: dict[Member, list[ast.Name]] = {}
    for name, one in file.facts.references.items():
        if (
            isinstance(one.symbol, Member)
            and one.status == "found"
            and not name.enclosing(ast.ImportDeclaration)
        ):
            uses.setdefault(one.symbol, []).append(name)
    return iter(uses.items())


def _respelled(file: ValidFile, wrong: Callable[[str], str]) -> Mistakes:
    for _, uses in used_symbols(file):
        name = wrong(uses[0].value)
        if is_name(name):
            is_everywhere = file.chance.random() < 0.15
            yield [
                edits.replace(one, name) for one in (uses if is_everywhere else [file.chance.choice(uses)])
            ]


def is_name(word: str) -> bool:
    return word.isidentifier() and word not in KEYWORDS


@seeder(6)
def typo(file: ValidFile) -> Mistakes:
    return _respelled(file, lambda name: with_typo(name, file.chance))


@seeder(4)
def wrong_case(file: ValidFile) -> Mistakes:
    return _respelled(file, lambda name: in_wrong_case(name, file.chance))


@seeder(2)
def plural(file: ValidFile) -> Mistakes:
    return _respelled(file, lambda name: name[:-1] if name.endswith("s") else f"{name}s")


@seeder(7)
def former_name(file: ValidFile) -> Mistakes:
    """No statement has both names. Nor does a wholly other name last long in sight of the new one."""
    words = [word for name in file.nodes(ast.Name) for word in sub_words(name.value)]
    for symbol, uses in used_symbols(file):
        name = file.renamer.former_name(uses[0].value, words, file.chance) if symbol.declaration else ""
        if not is_name(name):
            continue
        is_in_sight = symbol.declaration and file.subject.is_here(symbol.declaration.node)
        if is_in_sight and not is_alike(name, uses[0].value) and file.chance.random() < 0.7:
            continue
        statement = file.chance.choice(uses).enclosing(ast.Statement)
        is_everywhere = file.chance.random() < 0.4
        yield [
            edits.replace(one, name)
            for one in uses
            if is_everywhere or one.enclosing(ast.Statement) is statement
        ]


@seeder(3)
def misspelled_declaration(file: ValidFile) -> Mistakes:
    for node in (*file.nodes(ast.Declarator), *file.nodes(ast.MethodDeclaration)):
        yield [edits.replace(node.name, with_typo(node.name.value, file.chance))]


@seeder(3)
def other_word(file: ValidFile) -> Mistakes:
    for node in (*file.nodes(ast.Name), *file.nodes(ast.Literal)):
        for word in _OTHER_WORDS.get(node.value, ()):
            yield [edits.replace(node, word)]


def _locals(file: ValidFile) -> Iterator[tuple[ast.Variables, ast.Declarator]]:
    for node in file.nodes(ast.Variables):
        if not isinstance(node, ast.FieldDeclaration) and len(node.declarators) == 1:
            yield node, node.declarators[0]


@seeder(7, may_move=True)
def lost_declaration(file: ValidFile) -> Mistakes:
    return ([file.remove(one)] for one, _ in _locals(file) if isinstance(one, ast.Statement))


@seeder(2.5, may_move=True)
def lost_field(file: ValidFile) -> Mistakes:
    return ([file.remove(one)] for one in file.nodes(ast.FieldDeclaration))


@seeder(4)
def lost_type(file: ValidFile) -> Mistakes:
    return ([Edit(one.start, variable.start, "")] for one, variable in _locals(file) if variable.initializer)


@seeder(6)
def method_not_written(file: ValidFile) -> Mistakes:
    for method in file.nodes(ast.MethodDeclaration):
        if method.annotations or file.uses(file.facts.symbol(method.name)):
            yield [file.remove(method)]


@seeder(2)
def value_from_nowhere(file: ValidFile) -> Mistakes:
    """A name for a number that the author has in mind. Its words are those of the text's strings."""
    texts = [one.value for one in file.nodes(ast.Literal) if one.kind == "StringLiteral"]
    words = [word.lower() for text in texts for word in text.strip('"').split() if word.isalpha()]
    for number in file.nodes(ast.Literal):
        if number.kind == "NumberLiteral" and words:
            yield [edits.replace(number, file.chance.choice(words))]


@seeder(2)
def result_not_kept(file: ValidFile) -> Mistakes:
    for statement, variable in _locals(file):
        call = variable.initializer
        method = file.facts.symbol(call.name) if isinstance(call, ast.MethodInvocation) else None
        if call and isinstance(method, MethodSymbol) and method.declaration:
            yield [Edit(statement.start, call.start, "")]


@seeder(1.5)
def array_for_its_element(file: ValidFile) -> Mistakes:
    for loop in file.nodes(ast.EnhancedForStatement):
        uses = file.uses(file.facts.symbol(loop.variable.name)) if isinstance(loop.iterable, ast.Name) else ()
        yield from ([edits.replace(one, loop.iterable.source)] for one in uses)


@seeder(2)
def lost_quotes(file: ValidFile) -> Mistakes:
    for one in file.nodes(ast.Literal):
        if one.kind in ("StringLiteral", "CharacterLiteral") and one.value[1:-1].isalpha():
            yield [edits.replace(one, one.value[1:-1])]


def _passed_names(file: ValidFile) -> Iterator[tuple[ast.MethodDeclaration, int, list[ast.Call]]]:
    """The parameters for which every call passes a variable of one name."""
    for method in file.nodes(ast.MethodDeclaration):
        uses = file.uses(file.facts.symbol(method.name))
        calls: list[ast.Call] = [one.parent for one in uses if isinstance(one.parent, ast.MethodInvocation)]
        if calls and all(len(one.arguments) == len(method.parameters) for one in calls):
            for at in range(len(method.parameters)):
                names = {one.arguments[at].source for one in calls}
                if len(names) == 1 and names.pop().isidentifier():
                    yield method, at, calls


def _parameter(file: ValidFile, method: ast.MethodDeclaration, at: int) -> Symbol | None:
    parameter = method.parameters[at]
    return file.facts.symbol(parameter.name) if isinstance(parameter, ast.Parameter) else None


@seeder(3)
def callers_variable(file: ValidFile) -> Mistakes:
    for method, at, calls in _passed_names(file):
        symbol = _parameter(file, method, at)
        if symbol and symbol.name == calls[0].arguments[at].source and at == len(method.parameters) - 1:
            lists = [method.parameters, *(one.arguments for one in calls)]
            yield [edit for items in lists for edit in edits.without(items, [at])]


@seeder(1)
def callers_name_for_a_parameter(file: ValidFile) -> Mistakes:
    for method, at, calls in _passed_names(file):
        name = calls[0].arguments[at].source
        yield [edits.replace(one, name) for one in file.uses(_parameter(file, method, at))]


@seeder(2, may_move=True)
def declared_in_its_loop(file: ValidFile) -> Mistakes:
    for statement, variable in _locals(file):
        writes = [one for one in file.uses(file.facts.symbol(variable.name)) if place_of(one).is_written]
        loops = [one for one in (writes[0].ancestors() if writes else ()) if one.parent is statement.parent]
        loop = loops[0] if loops and isinstance(loops[0], ast.Loop) else None
        if loop and variable.initializer and isinstance(loop.body, ast.Block) and is_update(writes[0]):
            yield [file.remove(statement), prepend(file.subject.text, loop.body, statement.source)]


@seeder(3, may_move=True)
def declared_where_it_is_set(file: ValidFile) -> Mistakes:
    for statement, variable in _locals(file):
        writes = [one for one in file.uses(file.facts.symbol(variable.name)) if place_of(one).is_written]
        settings = [one for one in writes if not is_update(one)]
        if settings and isinstance(statement, ast.Statement):
            yield [
                file.remove(statement),
                *(edits.before(one, f"{statement.type.source} ") for one in settings),
            ]


@seeder(2)
def declared_again(file: ValidFile) -> Mistakes:
    for statement, variable in _locals(file):
        for use in file.uses(file.facts.symbol(variable.name)):
            if place_of(use).assigned_value:
                yield [edits.before(use, f"{statement.type.source} ")]


@seeder(4)
def lost_import(file: ValidFile) -> Mistakes:
    return ([file.remove(one)] for one in file.subject.root.imports)


@seeder(1.5)
def misspelled_import(file: ValidFile) -> Mistakes:
    for name in (name for one in file.subject.root.imports for name in one.descendants(ast.Name)):
        yield [edits.replace(name, file.chance.choice((with_typo, in_wrong_case))(name.value, file.chance))]


@seeder(2.5)
def lost_qualifier(file: ValidFile) -> Mistakes:
    """Of the receivers only each first is taken, or `System.out` would be most."""
    found = {}
    for name in file.nodes(ast.Name):
        receiver = ast.receiver_of(ast.expression_of(name))
        if isinstance(receiver, ast.AnyName) and not name.enclosing(ast.ImportDeclaration):
            found[receiver.source] = [Edit(receiver.names[-1].start, name.start, "")]
    return iter(found.values())


@seeder(3)
def class_for_its_object(file: ValidFile) -> Mistakes:
    for statement, variable in _locals(file):
        for use in file.uses(file.facts.symbol(variable.name)):
            is_own = statement.type.source in file.subject.model.file.classes
            if (
                place_of(use).member
                and isinstance(statement.type, ast.SimpleType)
                and (is_own or file.chance.random() < 0.03)
            ):
                yield [edits.replace(use, statement.type.source)]


@seeder(1.5)
def named_after_its_class(file: ValidFile) -> Mistakes:
    """`scanner` for the `Scanner` that is called `input`."""
    for statement, variable in _locals(file):
        written = statement.type.source
        if (
            written.isidentifier()
            and written[0].isupper()
            and is_name(name := written[0].lower() + written[1:])
        ):
            uses = file.uses(file.facts.symbol(variable.name))
            yield from ([edits.replace(use, name)] for use in uses if place_of(use).member)


@seeder(2)
def lost_enum_name(file: ValidFile) -> Mistakes:
    for name in file.nodes(ast.QualifiedName):
        symbol = file.facts.symbol(name.name)
        is_constant = isinstance(symbol, VariableSymbol) and symbol.owner and symbol.owner.kind == "enum"
        if is_constant and not name.enclosing(ast.ImportDeclaration):
            yield [edits.replace(name, name.name.value)]


@seeder(1.5)
def lost_new(file: ValidFile) -> Mistakes:
    return ([file.remove(one.first_part)] for one in file.nodes(ast.ClassInstanceCreation))


@seeder(2)
def lost_parentheses(file: ValidFile) -> Mistakes:
    return (
        [Edit(one.name.end, one.end, "")] for one in file.nodes(ast.MethodInvocation) if not one.arguments
    )


@seeder(1.2)
def field_for_its_getter(file: ValidFile) -> Mistakes:
    for call in file.nodes(ast.MethodInvocation):
        name, symbol = call.name.value, file.facts.symbol(call.name)
        is_own = isinstance(symbol, MethodSymbol) and symbol.declaration
        if is_own and call.receiver and name.startswith("get") and not call.arguments:
            yield [Edit(call.name.start, call.end, name[3:4].lower() + name[4:])]


@seeder(2.5)
def lost_static(file: ValidFile) -> Mistakes:
    """Who forgets it once may forget it twice."""
    removals = []
    for node in file.nodes(ast.Modified):
        is_main = isinstance(node, ast.MethodDeclaration) and node.name.value == "main"
        if (word := edits.modifier_token(node, "static")) and not is_main:
            removals.append(file.remove(word))
    yield from ([one] for one in removals)
    yield from map(list, pairwise(removals))


@seeder(1.2)
def stray_static(file: ValidFile) -> Mistakes:
    for method in file.nodes(ast.MethodDeclaration):
        symbol = file.facts.symbol(method.name)
        if isinstance(symbol, MethodSymbol) and method.result and not symbol.is_static:
            yield [edits.add_modifier(method, "static")]


@seeder(0.5)
def stray_final(file: ValidFile) -> Mistakes:
    for node in file.nodes(ast.Variables):
        symbol = file.facts.symbol(node.declarators[0].name)
        if isinstance(symbol, VariableSymbol) and symbol in file.facts.writes:
            yield [edits.add_modifier(node, "final")]


@seeder(0.8)
def misnamed_class(file: ValidFile) -> Mistakes:
    for node in file.subject.root.members:
        if isinstance(node, ast.ClassDeclaration) and "public" in node.modifiers:
            wrong = file.chance.choice((with_typo, in_wrong_case))(node.name.value, file.chance)
            yield [edits.replace(one, wrong) for one in file.nodes(ast.Name) if one.value == node.name.value]
        elif isinstance(node, ast.ClassDeclaration):
            yield [edits.add_modifier(node, "public")]
