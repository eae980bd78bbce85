"""Turns a broken text and its right version into the choices that the chooser has, each with its answer."""

import re
from pathlib import Path

from lenient_core import analyze
from lenient_core.api import code_of, compilation_of
from lenient_core.checks.errors import Compilation
from lenient_core.classpath.files import Files
from lenient_core.semantics.model import Environment
from lenient_core.syntax.lexer import lex
from training.corpus import parses

_IMPORT = re.compile(r"(?m)^\s*import\s+([\w\s.*$]+);")


def code_tokens(text: str) -> list[str]:
    return lex(_IMPORT.sub("", text)).texts


def compiled(text: str, path: Path, files: Files) -> Compilation | None:
    """None for a text that does not parse."""
    if not parses(lex(text)):
        return None
    analysis = analyze(text, name=path.name, mode="file")
    return compilation_of(Environment(path, files=files), analysis, code_of(analysis), None)


def has_errors(compilation: Compilation) -> bool:
    return any(one.severity == "error" for one in compilation.added)
