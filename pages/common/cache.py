"""Bounded caches, shared by all visitors. Keys are workspace entries and settings, never frames."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

from emodyn_core import demo
from emodyn_core.studies.records import forget_items

_FOR_MANY_VISITORS = 4
Function = TypeVar("Function", bound=Callable[..., Any])
_clearers: list[Callable[[], None]] = [forget_items]


def cached(size: int) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        remembering = lru_cache(size * _FOR_MANY_VISITORS if demo.is_on() else size)(function)
        _clearers.append(remembering.cache_clear)
        return cast(Function, remembering)

    return decorate


def forget_all() -> None:
    for clear in _clearers:
        clear()
