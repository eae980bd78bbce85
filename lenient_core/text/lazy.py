"""An attribute and a mapping whose values are worked out when they are first read."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, Self, TypeVar, overload

K = TypeVar("K")
T = TypeVar("T")


class cached_property(Generic[T]):
    """As `functools.cached_property`, but with no lock.

    Until Python 3.12 that one holds a single lock for all the instances of a class, so work that pauses at a
    checkpoint inside it stops every other document. Here two threads may both compute the value, and both
    get the one that was stored first.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, instance: None, owner: type | None = None) -> Self: ...

    @overload
    def __get__(self, instance: object, owner: type | None = None) -> T: ...

    def __get__(self, instance: object, owner: type | None = None) -> Self | T:
        if instance is None:
            return self
        value: T = instance.__dict__.setdefault(self._name, self._compute(instance))
        return value


class LazyMapping(Mapping[K, T]):
    def __init__(self, computations: Mapping[K, Callable[[], T]]) -> None:
        self._computations = computations
        self._values: dict[K, T] = {}

    def __getitem__(self, key: K) -> T:
        if key not in self._values:
            self._values[key] = self._computations[key]()
        return self._values[key]

    def __contains__(self, key: object) -> bool:
        return key in self._computations

    def __iter__(self) -> Iterator[K]:
        return iter(self._computations)

    def __len__(self) -> int:
        return len(self._computations)
