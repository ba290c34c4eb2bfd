"""Collections that are only made when someone looks into them, since for a large network few people do."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

_T = TypeVar("_T")
_K = TypeVar("_K")


class LazySequence(Sequence[_T]):
    def __init__(self, make: Callable[[], Sequence[_T]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> Sequence[_T]:
        return self._make()

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[_T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)


class LazyMapping(Mapping[_K, _T]):
    def __init__(self, make: Callable[[], Mapping[_K, _T]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> Mapping[_K, _T]:
        return self._make()

    def __getitem__(self, key: _K) -> _T:
        return self._items[key]

    def __iter__(self) -> Iterator[_K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)
