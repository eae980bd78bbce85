"""`record` and its options."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

from lenient_core.api import Mode, analyze, check_in, code_of, library_workspace
from lenient_core.models.devices import Device, DeviceError, using
from lenient_core.text.checkpoints import limited_to
from lenient_core.text.limits import LimitError, check_release

if TYPE_CHECKING:
    from lenient_core.guess.stages import Preferences
    from lenient_core.semantics.model import Environment
    from lenient_core.syntax.ast import Root

Block = Literal["final", "first", "last", "all"]
BLOCKS: tuple[Block, ...] = get_args(Block)
DEFAULT_FIELDS = (
    *("verdict", "language", "extracted", "diagnostics", "repaired"),
    *("imports", "staticImports", "names", "wrapped", "invented"),
)
DEFAULT_BUDGET = 100_000


@dataclass(frozen=True, kw_only=True)
class RecordOptions:
    """The keyword arguments of `record`. The budget counts steps, so that it ends the same texts anywhere."""

    fields: Sequence[str] = DEFAULT_FIELDS
    block: Block = "final"
    compile: bool = False
    budget: int = DEFAULT_BUDGET
    name: str | None = None
    mode: Mode = "auto"
    release: int | None = None
    jars: Sequence[str | Path] = ()
    class_path: str | None = None
    enterprise_namespace: Literal["auto", "javax", "jakarta"] = "auto"
    models: str | Path | None = None
    device: Device = "auto"

    def __post_init__(self) -> None:
        from lenient_core.records.reading import FIELDS

        if unknown := [field for field in self.fields if field not in {*FIELDS, "error"}]:
            raise ValueError(f"the fields must be a list of some of {', '.join(FIELDS)}, not {unknown[0]!r}")
        check_release(self.release)
        if self.block not in BLOCKS:
            raise ValueError(f"the block must be one of {', '.join(BLOCKS)}, not {self.block!r}")

    @property
    def keys(self) -> list[str]:
        """Those of each record, in order."""
        return list(dict.fromkeys([*self.fields, "error", *["blocks"] * (self.block == "all")]))


def record(text: object, *, arrow: bool = False, **options: Any) -> dict[str, Any]:
    """What is known of a text, as plain data. `options` are those of `RecordOptions`.

    Whatever is wrong with the text, even that it is none, goes into `error`. Only a wrong option raises.
    With `arrow`, each value is an Arrow array of one row, which has its type even where it is null or empty.
    """
    chosen = RecordOptions(**options)
    found = _record(text, chosen)
    if arrow:
        from lenient_core.records.schema import as_arrays

        return as_arrays(found)
    return found


def _record(text: object, chosen: RecordOptions) -> dict[str, Any]:
    if not isinstance(text, str):
        return failed(
            "the text is null" if text is None else f"the text is {type(text).__name__}, not a string", chosen
        )
    from lenient_core.snippets.extraction import code_in, each_block, name_of_code

    too_long = f"the text takes more than the budget of {chosen.budget:,} steps"
    with using(chosen.device), limited_to(chosen.budget, too_long), _garbage_left():
        code = code_in(text, chosen.block)
        chosen = replace(chosen, name=name_of_code(chosen.name)) if code != text else chosen
        found = _read(code, chosen)
        if chosen.block == "all":
            found["blocks"] = [dict(found) if one == code else _read(one, chosen) for one in each_block(text)]
    return found


@contextmanager
def _garbage_left() -> Iterator[None]:
    """Until the text is done. Collections on the way free little, and take a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def failed(reason: str, options: RecordOptions) -> dict[str, Any]:
    from lenient_core.records.schema import blank

    return {key: reason if key == "error" else blank(key) for key in options.keys}


def _read(code: str, options: RecordOptions) -> dict[str, Any]:
    """The fields that were worked out before a failure are kept."""
    from lenient_core.records.reading import FIELDS, Reading

    def surroundings(root: Root) -> tuple[Environment, Preferences]:
        from lenient_core.guess.stages import Preferences

        workspace = library_workspace(
            options.jars, options.class_path, options.release, models=options.models
        )
        environment = workspace.environment(root, None)
        return environment, Preferences(options.enterprise_namespace, options.models)

    found: dict[str, Any] = {}
    error = None
    try:
        analysis = analyze(code, name=options.name, mode=options.mode, models=options.models)
        if options.compile:
            root = code_of(analysis)
            analysis = check_in(surroundings(root)[0], analysis, root, options.models)
        reading = Reading(analysis, surroundings, options.models)
        for field in FIELDS:
            if field in options.fields:
                found[field] = FIELDS[field](reading)
    except DeviceError:
        raise
    except Exception as failure:  # One text in a million must not end a run.
        error = str(failure) if isinstance(failure, LimitError) else f"internal error: {failure!r}"
    found = failed(error, options) | found if error else found | {"error": None}
    return {key: found[key] for key in options.keys if key != "blocks"}
