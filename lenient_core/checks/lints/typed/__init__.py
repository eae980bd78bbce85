"""Runs the lints that need names and types. They read what was found for the compile errors."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from lenient_core.checks.check import Finding, Subject
from lenient_core.checks.lints.typed.fall_through import fall_through
from lenient_core.checks.lints.typed.format_mismatch import format_mismatch
from lenient_core.checks.lints.typed.ignored_result import ignored_result
from lenient_core.checks.lints.typed.integer_division import integer_division
from lenient_core.checks.lints.typed.misleading_indentation import misleading_indentation
from lenient_core.checks.lints.typed.past_the_end import past_the_end
from lenient_core.checks.lints.typed.reversed_operator import reversed_operator
from lenient_core.checks.lints.typed.self_assignment import self_assignment
from lenient_core.checks.lints.typed.string_identity import string_identity
from lenient_core.checks.lints.typed.unlaunchable_main import unlaunchable_main
from lenient_core.checks.lints.typed.void_constructor import void_constructor
from lenient_core.checks.lints.typed.wrong_main import wrong_main
from lenient_core.semantics.facts import Facts
from lenient_core.syntax import ast

# A lint is given each node of its class, with the facts around it. Its finding has a `node`.
Lint = Callable[[Subject, Facts, Any], Finding | None]
_LINTS: dict[type[ast.Ast], tuple[Lint, ...]] = {
    ast.InfixExpression: (string_identity, integer_division),
    ast.Assignment: (self_assignment, reversed_operator),
    ast.ArrayAccess: (past_the_end,),
    ast.MethodInvocation: (past_the_end, ignored_result, format_mismatch),
    ast.MethodDeclaration: (void_constructor, wrong_main, unlaunchable_main),
    ast.SwitchStatement: (fall_through,),
    ast.IfStatement: (misleading_indentation,),
    ast.ForStatement: (misleading_indentation,),
    ast.EnhancedForStatement: (misleading_indentation,),
    ast.WhileStatement: (misleading_indentation,),
}


def lint_findings(subject: Subject, piece: ast.Ast) -> Iterator[tuple[ast.Ast, Finding]]:
    """Each with the node that it was found in. Several of those may lead to one mistake, given once."""
    marked: set[ast.Ast | None] = set()
    facts = subject.model.facts_of(piece)
    for node in chain(facts.scopes, facts.types):
        for lint in _LINTS.get(type(node), ()):
            if (finding := lint(subject, facts, node)) and finding.node not in marked:
                marked.add(finding.node)
                yield node, finding
