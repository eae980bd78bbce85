"""An enum's constant that does not implement the enum's abstract methods."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.classes.not_implemented import stubs
from lenient_core.checks.classes.overriding import signature
from lenient_core.codegen.blocks import laid_out
from lenient_core.codegen.placement import indent_at
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.problems import ConstantLacksBody


@check(ConstantLacksBody, same=lambda problem: ("constants", problem.symbol))
def constant_lacks_body(subject: Subject, problem: ConstantLacksBody) -> Finding:
    listed = " and ".join(f"`{signature(one)}`" for one in problem.methods)
    message = (
        f"`{problem.node.value}` needs a body that implements {listed},"
        f" as each constant of `{problem.symbol.simple_name}` does"
    )
    return Finding(Code.NOT_IMPLEMENTED, message, _suggestions(subject, problem))


def _suggestions(subject: Subject, problem: ConstantLacksBody) -> Iterator[Suggestion]:
    code, imports = stubs(problem.methods, subject.scope(problem.node))
    body = "{\n" + "".join(f"\t{line}\n" if line else "\n" for line in code.split("\n")) + "}"
    constants = [one.node.parent or one.node for one in subject.group(problem)]
    changes = [
        edits.after(one, " " + laid_out(subject.text, one, body, indent_at(subject.text, one.start)).lstrip())
        for one in constants
    ]
    yield Suggestion("Add the missing methods", changes, imports, is_stand_in=True)
