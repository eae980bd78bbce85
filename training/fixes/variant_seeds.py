"""Mistakes in what beginners write often and the corpus seldom has, so that a valid file is first made to."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.classes.file_name import has_objects
from lenient_core.checks.flow.bodies import is_last
from lenient_core.codegen.placement import insert_after
from lenient_core.guess.names.likeness import is_alike
from lenient_core.guess.places import place_of
from lenient_core.guess.words import sub_words
from lenient_core.semantics.members import Member
from lenient_core.semantics.types import MethodSymbol, VariableSymbol, is_known
from lenient_core.syntax import ast
from training.fixes.name_seeds import is_name, used_symbols
from training.fixes.seeds import Mistakes, ValidFile, Variant, seeder

# For a declared type, another that may be meant, and how its value is converted.
_CONVERSIONS = {
    "String": (
        ("int", "Integer.parseInt({})"),
        ("double", "Double.parseDouble({})"),
        ("char", "{}.charAt(0)"),
    ),
    "int": (("String", "String.valueOf({})"), ("char", "(char) {}")),
    "double": (("String", "String.valueOf({})"), ("int", "(int) {}")),
    "char": (("String", "String.valueOf({})"),),
}
_PARSERS = {"nextInt": "Integer.parseInt", "nextDouble": "Double.parseDouble"}
_ANSWERS = ("yes", "no", "quit", "exit", "stop", "done", "Yes", "rock", "admin", "y", "n", "q")
_RESULTS = ("value", "total", "outcome", "x", "n", "answer")
_EXERCISES = ("Exercise{}", "Exercise_{}", "Lab{}", "Task{}", "Problem{}", "Q{}", "Assignment{}")


def _started(file: ValidFile) -> Iterator[tuple[ast.Variables, ast.Name, ast.Ast]]:
    for one in file.nodes(ast.VariableDeclarationStatement):
        if len(one.declarators) == 1 and (value := one.declarators[0].initializer):
            yield one, one.declarators[0].name, value


@seeder(1.5)
def float_without_its_suffix(file: ValidFile) -> Mistakes:
    for statement, _, value in _started(file):
        if statement.type.source == "double" and value.kind == "NumberLiteral":
            number = value.value if "." in value.value else f"{value.value}.5"
            retyped = edits.replace(statement.type, "float")
            yield Variant(
                [retyped, edits.replace(value, number)], [retyped, edits.replace(value, f"{number}f")]
            )


@seeder(2)
def copy_without_its_conversion(file: ValidFile) -> Mistakes:
    for statement, name, _ in _started(file):
        for type_, conversion in _CONVERSIONS.get(statement.type.source, ()):
            wrong, right = (
                insert_after(file.subject.text, statement, f"{type_} {name.value}Value = {value};")
                for value in (name.value, conversion.format(name.value))
            )
            yield Variant([wrong], [right])


@seeder(1.5)
def line_for_a_number(file: ValidFile) -> Mistakes:
    for call in file.nodes(ast.MethodInvocation):
        if call.name.value in _PARSERS and call.receiver and not call.arguments:
            line = f"{call.receiver.source}.nextLine()"
            yield Variant(
                [edits.replace(call, line)], [edits.replace(call, f"{_PARSERS[call.name.value]}({line})")]
            )


@seeder(1)
def rounded_without_its_cast(file: ValidFile) -> Mistakes:
    for statement, name, _ in _started(file):
        if statement.type.source == "double":
            value = f"Math.{file.chance.choice(('round', 'floor', 'ceil'))}({name.value})"
            wrong, right = (
                insert_after(file.subject.text, statement, f"int rounded = {cast}{value};")
                for cast in ("", "(int) ")
            )
            yield Variant([wrong], [right])


@seeder(1.5)
def answer_without_its_quotes(file: ValidFile) -> Mistakes:
    for statement, name, _ in _started(file):
        if statement.type.source == "String":
            word = file.chance.choice(_ANSWERS)
            test = f"{name.value} == '{word}'" if len(word) == 1 else f"{name.value}.equals({word})"
            wrong, right = (
                insert_after(file.subject.text, statement, f"if ({one}) System.exit(0);")
                for one in (test, f'{name.value}.equals("{word}")')
            )
            yield Variant([wrong], [right])


@seeder(2)
def computed_and_not_returned(file: ValidFile) -> Mistakes:
    for statement in file.nodes(ast.ReturnStatement):
        method, value = statement.enclosing(ast.MethodDeclaration), statement.expression
        if method and method.result and isinstance(value, ast.Operation | ast.Call) and is_last(statement):
            name = file.chance.choice(_RESULTS)
            kept = f"{method.result.source} {name} = {value.source};"
            yield Variant(
                [edits.replace(statement, kept)], [edits.replace(statement, f"{kept} return {name};")]
            )


@seeder(1.5)
def type_of_what_it_prints(file: ValidFile) -> Mistakes:
    """Beginners take printing for returning, and give such a method a result type."""
    for call in file.nodes(ast.MethodInvocation):
        method = call.enclosing(ast.MethodDeclaration)
        is_print = call.name.value.startswith("print") and len(call.arguments) == 1
        if is_print and call.parent and is_last(call.parent) and method and method.name.value != "main":
            type_ = file.subject.type_of(call.arguments[0])
            if method.result and method.result.source == "void" and is_known(type_):
                yield [edits.replace(method.result, file.subject.spell(type_, call)[0])]


@seeder(3)
def never_declared(file: ValidFile) -> Mistakes:
    return _never_declared(file, VariableSymbol)


@seeder(3)
def never_written(file: ValidFile) -> Mistakes:
    return _never_declared(file, MethodSymbol)


def _never_declared(file: ValidFile, sort: type[Member]) -> Mistakes:
    """A method or a value that is yet to be written, in a program that leaves another unused for now."""
    words = [word for name in file.nodes(ast.Name) for word in sub_words(name.value)]
    for symbol, uses in used_symbols(file):
        is_here = symbol.declaration and file.subject.is_here(symbol.declaration.node)
        is_read = not any(place_of(ast.expression_of(one)).is_written for one in uses)
        if is_here and is_read and isinstance(symbol, sort):
            name = file.renamer.former_name(symbol.name, words, file.chance)
            if is_name(name) and not is_alike(name, symbol.name):
                changes = [edits.replace(one, name) for one in file.chance.choice((uses, uses[-1:]))]
                yield Variant(changes, changes)


@seeder(1.5)
def saved_as_an_exercise(file: ValidFile) -> Mistakes:
    """A class that is only a program takes the file's name. One that has objects keeps its own."""
    stem = file.chance.choice(_EXERCISES).format(file.chance.randint(1, 12))
    for node in file.subject.root.members:
        public = edits.modifier_token(node, "public") if isinstance(node, ast.ClassDeclaration) else None
        if public and isinstance(node, ast.ClassDeclaration) and not any(map(str.isdigit, node.name.value)):
            names = [one for one in file.nodes(ast.Name) if one.value == node.name.value]
            right = (
                [file.remove(public)] if has_objects(node) else [edits.replace(one, stem) for one in names]
            )
            yield Variant([], right, stem)
