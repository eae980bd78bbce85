"""Loggers, and the methods of `Object` that Lombok overrides."""

from __future__ import annotations

from collections.abc import Iterator

from lenient_core.semantics.imports import locate
from lenient_core.semantics.lombok.marked import MarkedClass
from lenient_core.semantics.types import (
    BOOLEAN,
    INT,
    UNKNOWN,
    ClassSymbol,
    ClassType,
    MethodSymbol,
    Type,
    VariableSymbol,
    is_object,
)

_LOGGERS = {
    "CommonsLog": "org.apache.commons.logging.Log",
    "Flogger": "com.google.common.flogger.FluentLogger",
    "JBossLog": "org.jboss.logging.Logger",
    "Log": "java.util.logging.Logger",
    "Log4j": "org.apache.log4j.Logger",
    "Log4j2": "org.apache.logging.log4j.Logger",
    "Slf4j": "org.slf4j.Logger",
    "XSlf4j": "org.slf4j.ext.XLogger",
}


def loggers(owner: MarkedClass) -> Iterator[VariableSymbol]:
    for name, options in owner.marks.items():
        if (name in _LOGGERS or name == "CustomLog") and (access := options.level("access", "private")):
            yield VariableSymbol(
                owner.config.text("log.fieldName", "log"),
                owner.table.type(_LOGGERS[name]) if name in _LOGGERS else _custom_logger(owner),
                "field",
                owner=owner.symbol,
                access=access,
                is_static=owner.config.flag("log.fieldIsStatic", default=True),
                is_final=True,
                origin=owner.origin,
            )


def _custom_logger(owner: MarkedClass) -> Type:
    """The setting reads `LoggerType Factory.create(TYPE)`. Without the first, the factory is the logger."""
    words = owner.config.text("log.custom.declaration").partition("(")[0].split()
    segments = words[0].split(".") if words else []
    found = locate(owner.table, segments if len(words) > 1 else segments[:-1])
    return ClassType(found) if isinstance(found, ClassSymbol) else UNKNOWN


def object_methods(owner: MarkedClass) -> Iterator[MethodSymbol]:
    symbol, table, origin = owner.symbol, owner.table, owner.origin
    if owner.has("ToString", "Data", "Value") and not owner.writes("toString", 0):
        yield MethodSymbol("toString", symbol, (), table.string, origin=origin)
    is_written = owner.writes("equals", 1) or owner.writes("hashCode", 0)
    if owner.has("EqualsAndHashCode", "Data", "Value") and not is_written:
        yield MethodSymbol("equals", symbol, (table.object,), BOOLEAN, ("other",), origin=origin)
        yield MethodSymbol("hashCode", symbol, (), INT, origin=origin)
        stands_alone = symbol.is_final and is_object(symbol.supertypes[0])
        if not stands_alone and not owner.writes("canEqual", 1):
            yield MethodSymbol(
                "canEqual", symbol, (table.object,), BOOLEAN, ("other",), access="protected", origin=origin
            )
