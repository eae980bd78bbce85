"""Lombok's `@Builder` beside constructors of which none takes all the fields."""

from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.edits import after
from lenient_core.codegen.imports import Import
from lenient_core.codegen.placement import line_start, rest_of_line
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.display import display
from lenient_core.semantics.problems import BuilderLacksConstructor


@check(BuilderLacksConstructor)
def builder_lacks_constructor(subject: Subject, problem: BuilderLacksConstructor) -> Finding:
    text, mark = subject.text, problem.node
    needed = f"{problem.symbol.simple_name}({', '.join(map(display, problem.arguments))})"
    message = f"`@Builder` needs the constructor `{needed}`, and makes it only where the class has no other"
    indent = text[line_start(text, mark.start) : mark.start]
    has_own_line = not indent.strip() and text[rest_of_line(text, mark.end) :][:1] in ("\r", "\n")
    edit = after(mark, f"\n{indent}@AllArgsConstructor" if has_own_line else " @AllArgsConstructor")
    is_imported = "lombok" in subject.model.file.imports.containers
    fix = Suggestion(
        "Add `@AllArgsConstructor`", [edit], [] if is_imported else [Import("lombok.AllArgsConstructor")]
    )
    return Finding(Code.WRONG_ARGUMENTS, message, [fix])
