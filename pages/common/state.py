"""Widgets whose values live in the workspace, and so survive a refresh or a restart."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from emodyn_core import demo
from emodyn_core.workspace import Record, Workspace
from pages.common.demo import visitors


def workspace() -> Workspace:
    return visitors.current().workspace if demo.is_on() else Workspace.at()


def kept(
    record: Record, name: str, default: Any, widget: Callable[..., Any], label: str, **options: Any
) -> Any:
    """Draw a widget that shows the stored setting, and stores each change."""
    key = f"{record.path.parent.name}-{name}"
    value = record.settings.get(name, default)
    if "options" in options and not options.get("accept_new_options"):
        value = _still_offered(value, default, options["options"])
    st.session_state[key] = value

    def store() -> None:
        record.update({name: st.session_state[key]})

    return widget(label, key=key, on_change=store, **options)


def _still_offered(value: Any, default: Any, offered: Sequence[Any]) -> Any:
    if isinstance(value, list):
        remaining = [item for item in value if item in set(offered)]
        return remaining if remaining or not value else default
    return value if value in offered else default


def kept_choice(
    record: Record, name: str, widget: Callable[..., Any], label: str, choices: dict, **options: Any
) -> Any:
    """A choice among labelled values, of which the first is the usual default."""
    default = options.pop("default", next(iter(choices)))
    options |= {"options": list(choices), "format_func": choices.__getitem__}
    if widget is st.segmented_control:
        options["required"] = True
    return kept(record, name, default, widget, label, **options)
