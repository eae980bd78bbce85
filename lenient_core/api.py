"""The entry point: one analysis of one text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from lenient_core.checks.lints.syntactic import with_warnings
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.models.devices import Device, using
from lenient_core.repair.engine import Repair, repair
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.incremental import LexedText, relex
from lenient_core.syntax.parser import Parse, parse
from lenient_core.syntax.tree import Node, branch, leaf
from lenient_core.text.edits import apply_edits, compose_edits, edited_spans
from lenient_core.text.lazy import cached_property
from lenient_core.text.limits import MOST_COMPILE_ERRORS, LimitError, check_release

if TYPE_CHECKING:
    from lenient_core.checks.errors import Compilation
    from lenient_core.checks.pages import PageCompilation
    from lenient_core.checks.unchecked import Unchecked
    from lenient_core.classpath.files import Files
    from lenient_core.classpath.project import ProjectSettings
    from lenient_core.guess.inference import Inference
    from lenient_core.guess.stages import Preferences
    from lenient_core.ide.indentation import IndentStyle
    from lenient_core.ide.paste import Paste
    from lenient_core.repair.typed.judge import EnvironmentOf
    from lenient_core.semantics.memory import Memory
    from lenient_core.semantics.model import Environment, Model
    from lenient_core.snippets.verdict import Verdict
    from lenient_core.snippets.wrap.unit import Wrapped
    from lenient_core.syntax.ast import Root
    from lenient_core.workspace import Workspace

Mode = Literal["auto", "file", "snippet"]
# Each call looks again at all the files and folders that a shared workspace has read.
_MOST_SHARED_PATHS = 3000
_MARKDOWN = (".md", ".markdown")


@dataclass(frozen=True)
class Analysis:
    """What `analyze` found. `notices` are about the tool, not the text: a damaged model, for one."""

    text: str
    diagnostics: tuple[Diagnostic, ...]
    is_snippet: bool
    notices: tuple[str, ...]
    _repair: Repair = field(repr=False, compare=False)
    _lexed: LexedText = field(repr=False, compare=False)
    _name: str = field(repr=False, compare=False)
    _mode: Mode = field(repr=False, compare=False)
    # What `check_compilation` had to pass over, and why.
    unchecked: tuple[Unchecked, ...] = ()

    @cached_property
    def tree(self) -> Node:
        """The lossless tree, with missing and extra tokens where the text was repaired."""
        result = self._repair
        return build_tree(result.parsed, result.repaired, result.written, result.structure)

    @property
    def syntax_errors(self) -> list[Diagnostic]:
        """The errors, without any that `check_compilation` added."""
        return [found for found in self._repair.diagnostics if found.severity == "error"]

    @cached_property
    def verdict(self) -> Verdict:
        """`ok`, `broken`, `truncated`, `not-java` or `empty`."""
        from lenient_core.snippets.verdict import verdict_of

        return verdict_of(self._repair, self.diagnostics, Path(self._name).name)

    @cached_property
    def repaired(self) -> str:
        """The text after the first fix of each error and warning."""
        mistakes = [found for found in self.diagnostics if found.is_mistake]
        return apply_edits(
            self.text, [edit for found in mistakes for fix in found.fixes[:1] for edit in fix.edits]
        )


def analyze(
    text: str,
    *,
    name: str | None = None,
    mode: Mode = "auto",
    models: str | Path | None = None,
    device: Device = "auto",
    previous: Analysis | None = None,
    environment: EnvironmentOf | None = None,
) -> Analysis:
    """Finds the mistakes in Java text. Raises `LimitError` where it is too large or too deeply nested.

    `name` is the file's name, if it has one. `models` is a folder of models to use in place of the shipped
    ones. `previous`, the last analysis of the same document, saves work and never changes the result.
    `device` is where the models run: `auto` keeps one text on the CPU, and a GPU that is not there raises
    `ValueError`. `environment` gives a tree its project, and is asked only where the types must choose a fix.
    """
    lexed = relex(text, previous._lexed if previous else None)
    with using(device):
        result = _repair_text(lexed, Path(name or ""), mode, models, environment)
    return Analysis(
        text,
        result.diagnostics,
        result.parsed.kind == "Snippet",
        result.notices,
        result,
        lexed,
        name or "",
        mode,
    )


def _repair_text(
    lexed: LexedText,
    name: Path,
    mode: Mode,
    models: str | Path | None,
    environment: EnvironmentOf | None = None,
) -> Repair:
    if name.suffix.lower() in _MARKDOWN:
        from lenient_core.snippets.markdown import parse_markdown

        return parse_markdown(
            lexed.tokens.text, lambda block: _repair_text(relex(block), Path(), mode, models)
        )
    stem = name.stem if name.suffix == ".java" else ""
    result = _repair_java(lexed, name, stem, mode, models, environment)
    return with_warnings(result, stem)


def _repair_java(
    lexed: LexedText,
    name: Path,
    stem: str,
    mode: Mode,
    models: str | Path | None,
    environment: EnvironmentOf | None = None,
) -> Repair:
    """A valid file is parsed once, and imports none of the code for snippets."""
    tokens, memo = lexed.tokens, lexed.memo
    if mode == "file":
        return repair(tokens, file_stem=stem, models=models, memo=memo, environment=environment)
    snippet = mode == "snippet" or name.suffix == ".jsh"
    parsed = None if snippet else parse(tokens, memo=memo)
    if isinstance(parsed, Parse):
        return Repair(tokens, tokens, parsed)
    if parsed and stem:
        from lenient_core.snippets.saved import parse_saved

        return parse_saved(tokens, parsed, stem, models, memo, environment)
    from lenient_core.snippets.unnamed import parse_unnamed

    return parse_unnamed(tokens, models, memo, snippet=snippet, is_jshell=name.suffix == ".jsh")


def library_workspace(
    jars: Iterable[str | Path] = (),
    class_path: str | None = None,
    release: int | None = None,
    buffers: Mapping[Path, str] | None = None,
    models: str | Path | None = None,
) -> Workspace:
    """For one call of the library. Successive calls that read only the disk share it, up to a size."""
    from lenient_core.classpath.files import Files
    from lenient_core.classpath.jars import class_path_entries
    from lenient_core.classpath.project import ProjectSettings
    from lenient_core.semantics.table import forget_libraries_if_many

    check_release(release)
    entries = None if class_path is None else class_path_entries(class_path, Path.cwd())
    settings = ProjectSettings((), tuple(Path(one).absolute() for one in jars), entries, release)
    forget_libraries_if_many()
    if buffers:
        return open_workspace(Files(buffers), settings, models)
    if _shared_workspace(settings, models).files.size > _MOST_SHARED_PATHS:
        _shared_workspace.cache_clear()
    workspace = _shared_workspace(settings, models)
    workspace.refresh()
    return workspace


@lru_cache(maxsize=2)
def _shared_workspace(settings: ProjectSettings, models: str | Path | None) -> Workspace:
    return open_workspace(None, settings, models)


def open_workspace(
    files: Files | None = None, settings: ProjectSettings | None = None, models: str | Path | None = None
) -> Workspace:
    """One that repairs its broken files with `models`, so that their classes stay known."""
    from lenient_core.classpath.files import Files
    from lenient_core.classpath.outlines import Outline
    from lenient_core.classpath.project import ProjectSettings
    from lenient_core.syntax import ast
    from lenient_core.workspace import Workspace

    def read(text: str, name: str, is_snippet: bool) -> Outline:
        file = Path(name)
        found = _repair_java(relex(text), file, file.stem, "snippet" if is_snippet else "auto", models)
        errors = [one for one in found.diagnostics if one.severity == "error"]
        tree = build_tree(found.parsed, found.repaired, found.written, found.structure)
        return Outline(ast.view(tree), is_doubtful=not all(one.fixes and one.fixes[0].safe for one in errors))

    return Workspace(read, files or Files(), settings or ProjectSettings())


def check_compilation(
    analysis: Analysis,
    *,
    file: str | Path | None = None,
    jars: Sequence[str | Path] = (),
    class_path: str | None = None,
    release: int | None = None,
    sources: Mapping[Path, str] | None = None,
    models: str | Path | None = None,
) -> Analysis:
    """The analysis with the errors that javac is certain to report beyond syntax, each with its fixes.

    `file` is where the text is saved, which gives it a project. `sources` are the texts of other files, by
    their absolute paths, to be read in place of the disk. `class_path` takes the place of the libraries that
    the project's build names, and `release` that of its Java release. Raises `LimitError` as `analyze` does.
    """
    from lenient_core.syntax import ast

    workspace = library_workspace(jars, class_path, release, sources, models)
    environment = partial(workspace.environment, file=Path(file) if file else None)
    if file and analysis.syntax_errors:
        # The project may choose other fixes.
        analysis = analyze(
            analysis.text,
            name=analysis._name,
            mode=analysis._mode,
            models=models,
            previous=analysis,
            environment=environment,
        )
    root = ast.view(analysis.tree)
    return check_in(environment(root), analysis, root, models)


def check_in(
    environment: Environment,
    analysis: Analysis,
    root: Root,
    models: str | Path | None,
    most_errors: int = MOST_COMPILE_ERRORS,
) -> Analysis:
    """`check_compilation`, for a caller that keeps an environment."""
    if Path(analysis._name).suffix.lower() in _MARKDOWN:
        return replace(
            analysis, diagnostics=tuple(compilation_of(environment, analysis, root, models).with_fixes())
        )
    from lenient_core.semantics.model import Model

    model = Model(root, environment, exact=True)
    compilation = _compilation(model, analysis, models, most_errors=most_errors)
    unchecked = unchecked_of(analysis, model)
    found, notices = tuple(compilation.with_fixes()), (*analysis.notices, *environment.notices)
    return replace(analysis, diagnostics=found, notices=notices, unchecked=unchecked)


def check_syntax_in(
    environment: Environment, analysis: Analysis, root: Root, models: str | Path | None
) -> Analysis:
    """The analysis with errors on the syntax that the environment's release lacks alone."""
    from lenient_core.semantics.model import Model

    if Path(analysis._name).suffix.lower() in _MARKDOWN:
        return analysis
    compilation = _compilation(Model(root, environment, exact=True), analysis, models, syntax_only=True)
    return replace(analysis, diagnostics=tuple(compilation.with_fixes()))


def compilation_of(
    environment: Environment,
    analysis: Analysis,
    root: Root,
    models: str | Path | None,
    memory: Memory | None = None,
) -> Compilation | PageCompilation:
    """The compile errors before their fixes."""
    from lenient_core.semantics.model import Model

    def of_block(code: str) -> Compilation:
        block = analyze(code, mode=analysis._mode, models=models)
        return _compilation(Model(code_of(block), replace(environment, file=None), exact=True), block, models)

    if Path(analysis._name).suffix.lower() in _MARKDOWN:
        from lenient_core.checks.pages import PageCompilation

        return PageCompilation(analysis.text, of_block)
    return _compilation(Model(root, environment, exact=True), analysis, models, memory)


def unchecked_of(analysis: Analysis, model: Model) -> tuple[Unchecked, ...]:
    """Nothing for a text that is not checked at all, since an error says so."""
    from lenient_core.checks.unchecked import unchecked_in

    is_hopeless = any(one.code in ("not-java", "too-many-errors") for one in analysis._repair.diagnostics)
    return () if is_hopeless else tuple(unchecked_in(model))


def _compilation(
    model: Model,
    analysis: Analysis,
    models: str | Path | None,
    memory: Memory | None = None,
    *,
    syntax_only: bool = False,
    most_errors: int = MOST_COMPILE_ERRORS,
) -> Compilation:
    from lenient_core.checks.check import Subject
    from lenient_core.checks.errors import Compilation
    from lenient_core.syntax import ast

    def read(text: str) -> Root | None:
        if analysis.is_snippet or analysis.syntax_errors:
            mode: Mode = "snippet" if analysis.is_snippet else analysis._mode
            other = analyze(
                text,
                name=analysis._name,
                mode=mode,
                models=models,
                previous=analysis,
                environment=lambda _: model.environment,
            )
            return ast.view(other.tree) if len(other.syntax_errors) <= len(analysis.syntax_errors) else None
        lexed = relex(text, analysis._lexed)
        parsed = parse(lexed.tokens, memo=lexed.memo)
        return ast.view(build_tree(parsed, lexed.tokens)) if isinstance(parsed, Parse) else None

    name = model.environment.file or Path(analysis._name)
    stem = name.stem if name.suffix == ".java" else ""
    subject = Subject(analysis.text, model, stem, str(models) if models else None)
    return Compilation(
        subject,
        analysis._repair.written,
        analysis._repair.diagnostics,
        read,
        memory,
        syntax_only=syntax_only,
        most_errors=most_errors,
    )


def wrap(
    analysis: Analysis,
    *,
    jars: Sequence[str | Path] = (),
    enterprise_namespace: Literal["auto", "javax", "jakarta"] = "auto",
    models: str | Path | None = None,
) -> str | None:
    """The text as a compilation unit that parses, or None where it is not Java.

    A snippet also gets the imports and declarations that it lacks. The options are for guessing those.
    """
    from lenient_core.guess.stages import Preferences

    environment = library_workspace(jars, models=models).environment(code_of(analysis), None)
    unit = wrap_unit(analysis, environment, Preferences(enterprise_namespace, models))
    return unit and unit.text


def wrap_unit(
    analysis: Analysis, environment: Environment, preferences: Preferences, guessed: Inference | None = None
) -> Wrapped | None:
    """`wrap`, which also says what it invented and whether any code became a comment.

    A project's classes get no stubs. `guessed` are the text's types, where the caller has them already.
    """
    from lenient_core.guess.stages import guess_types
    from lenient_core.ide.indentation import style_of
    from lenient_core.ide.scaffold.rounds import complete
    from lenient_core.snippets.extraction import code_in, name_of_code, without_blanks
    from lenient_core.snippets.wrap.unit import wrap_file, wrap_tree

    if not _is_java(analysis):
        return None
    given, analysis = analysis, _without_typesetting(analysis, preferences.models)
    guessed, name = guessed if analysis is given else None, Path(analysis._name)
    if (code := without_blanks(code_in(analysis.text, "final"))) != analysis.text:
        analysis = analyze(code, name=name_of_code(name.name), mode=analysis._mode, models=preferences.models)
    root = code_of(analysis)
    if analysis.is_snippet:
        unit = wrap_tree(root, file_stem=name.stem if name.suffix == ".java" else "")
    else:
        unit = wrap_file(root, analysis.diagnostics, analysis.repaired)
    try:
        guessed = guessed or guess_types(analysis.text, code_of(analysis), environment, preferences)
        return complete(unit, guessed, root, style_of(analysis.text))
    except LimitError:
        return unit


def to_javalang(analysis: Analysis) -> Any:
    """The repaired code as a `javalang.tree.CompilationUnit`.

    A snippet's members, statements and expressions stand among its `types`, in order. Raises
    `UnsupportedSyntaxError` for syntax that javalang has no nodes for.
    """
    from lenient_core.export.declarations import DeclarationExport
    from lenient_core.syntax import ast

    try:
        return DeclarationExport(analysis.text).root(ast.view(analysis.tree))
    except RecursionError:
        raise LimitError("the tree is too deep for javalang, which walks it by recursion") from None


def code_of(analysis: Analysis) -> Root:
    """A new view of the tree. That of a text which is not Java is empty."""
    from lenient_core.syntax import ast

    return ast.view(
        analysis.tree if _is_java(analysis) else branch("Snippet", [leaf("EndOfFile", "", "", "")])
    )


def lexed_after(previous: Analysis, text: str) -> LexedText:
    """The tokens of another version of a text, at little cost and with no repair."""
    return relex(text, previous._lexed)


def _is_java(analysis: Analysis) -> bool:
    is_noted = any(found.code == Code.NOT_JAVA for found in analysis.diagnostics)
    return not is_noted or any(token.value for token in analysis.tree.tokens())


def _without_typesetting(analysis: Analysis, models: str | Path | None) -> Analysis:
    """The analysis of the text with a PDF's ligatures and line breaks undone, where that repairs it."""
    from lenient_core.snippets.clean.printed import without_typesetting

    @cache
    def read(text: str) -> Analysis:
        if text == analysis.text:
            return analysis
        return analyze(text, name=analysis._name, mode=analysis._mode, models=models)

    return read(without_typesetting(analysis.text, lambda text: (read(text).tree, read(text).diagnostics)))


def paste(
    document: str,
    start: int,
    end: int,
    pasted: str,
    read: Callable[[str], Analysis],
    environment: Environment,
    preferences: Preferences,
    style: IndentStyle | None = None,
) -> Paste | None:
    """What to put in for a paste over `start..end`, or None where a plain paste is all there is to do.

    `read` analyses a text as the document. `style` counts where the document shows no indentation.
    """
    from lenient_core.codegen.imports import read_header
    from lenient_core.guess.stages import guess_types
    from lenient_core.ide.indentation import IndentStyle
    from lenient_core.ide.paste import PasteTarget, as_paste, snippet_edits
    from lenient_core.ide.paste_imports import import_edits
    from lenient_core.syntax import ast

    read = cache(read)
    target = PasteTarget(document, start, end, lambda text: ast.view(read(text).tree), style or IndentStyle())
    if not pasted.strip() or not target.is_code:
        return None
    snippet = analyze(pasted.removeprefix("\ufeff"), mode="snippet", models=preferences.models)
    if not _is_java(snippet):
        return None
    snippet = _without_typesetting(snippet, preferences.models)
    edits = snippet_edits(target, ast.view(snippet.tree))
    if edits is None:
        return None
    own = [] if target.is_empty else [import_ for import_, _ in read_header(ast.view(snippet.tree)).imports]
    after = apply_edits(document, edits)
    inference = guess_types(after, code_of(read(after)), environment, preferences)
    found = as_paste(target, compose_edits(edits, import_edits(inference, edited_spans(edits), own)))
    return found if found.edits or found.text != pasted else None
