"""Bounded caches, shared by all visitors. Keys are workspace entries and settings, never frames."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_clearers: list[Callable[[], None]] = []


def cached(size: int) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        remembering = lru_cache(size)(function)
        _clearers.append(remembering.cache_clear)
        return cast(Function, remembering)

    return decorate


def forget_all() -> None:
    for clear in _clearers:
        clear()
