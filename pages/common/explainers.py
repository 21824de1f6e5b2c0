"""The explainers that a researcher has added, and their results, which are kept on disk."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from emodyn_core import demo
from emodyn_core.explanations.explainers import Explainer
from emodyn_core.explanations.explaining import run
from emodyn_core.explanations.occlusion import Explained
from emodyn_core.explanations.trained import trained_name
from emodyn_core.extras import require_extra
from emodyn_core.jobs import Job
from emodyn_core.wording import free_name
from emodyn_core.workspace import Entry, Record
from pages.common import jobs
from pages.common.failures import failures_shown
from pages.common.models import CLASSIFIERS
from pages.common.state import workspace
from pages.common.text import plain

_KINDS = {
    "classifier": "A Hugging Face classifier",
    "prompt": "A Hugging Face language model",
    "endpoint": "An OpenAI-compatible endpoint",
    "tuned": "A folder from emodyn tune",
    "trained": "A classifier trained here",
}
USUAL_MODELS = {
    "classifier": "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    "prompt": "HuggingFaceTB/SmolLM2-135M-Instruct",
}


def choose_explainers(entry: Entry) -> None:
    """Add and remove models. An endpoint's key stays in this browser's session."""
    added = entry.settings.get("explainers", [])
    if any(_is_deleted(description) for description, _ in added):
        entry.update({"explainers": (added := [e for e in added if not _is_deleted(e[0])])})
    for description, url in added:
        rest = [other for other in added if other != [description, url]]
        label = f"Remove {plain(trained_name(Path(description.split(':', 1)[-1])))}"
        st.button(
            label,
            on_click=entry.update,
            args=({"explainers": rest},),
            key=f"remove {hash((description, url))}",
            type="tertiary",
            icon=":material/close:",
        )
    with st.expander("Add a model", key="adding"), failures_shown():
        _add(entry, added)
    for url in _addresses(added):  # A key each, so that no host sees another's.
        st.text_input(
            f"API key for {plain(url)}",
            type="password",
            key=f"api-key {url}",
            help="It is never saved.",
            autocomplete="off",
        )


def as_keywords(entry: Entry) -> dict[str, Any]:
    """The models as `explain` takes them. It asks one endpoint, so that is the first."""
    added = entry.settings.get("explainers", [])
    first = next(iter(_addresses(added)), None)
    chosen = [description for description, url in added if url in (None, first)]
    if demo.is_on():
        chosen = ["your_classifier"] * len(chosen)
    return {"explainer": ["lexicon", *chosen], "endpoint": first}


def explained(
    entry: Entry, sentences: pd.DataFrame, taken: dict[str, Explained], purpose: str
) -> dict[str, Explained]:
    """`taken`, the lexicon, and each added model that has finished. The others show progress."""
    models = dict(taken)
    for description, url in [("lexicon", None), *entry.settings.get("explainers", [])]:
        with failures_shown():
            explainer = Explainer.of(description, url, st.session_state.get(f"api-key {url}", ""))
            if result := _result(entry, explainer, sentences, purpose):
                models[free_name(explainer.name, models.__contains__)] = result
    return models


def _is_deleted(description: str) -> bool:
    folder = Path(description)
    return folder.parent == workspace().folder / CLASSIFIERS and not folder.exists()


def _addresses(added: list[list[str | None]]) -> list[str]:
    return list(dict.fromkeys(url for _, url in added if url))


def _add(entry: Entry, added: list[list[str | None]]) -> None:
    if demo.is_on():
        st.caption(
            "Installed on your computer, emodyn also takes Hugging Face models and endpoints."
        )
    kind = (
        "trained" if demo.is_on() else st.selectbox("Kind", _KINDS, format_func=_KINDS.__getitem__)
    )
    description, url = (_choose_trained(), None) if kind == "trained" else _describe(kind)
    if st.button("Add", disabled=not description) and [description, url] not in added:
        Explainer.of(description, url)
        entry.update({"explainers": [*added, [description, url]]})
        st.rerun()


def _describe(kind: str) -> tuple[str, str | None]:
    label = "Folder" if kind == "tuned" else "Model"
    model = st.text_input(label, USUAL_MODELS.get(kind, ""), key=f"model-{kind}").strip()
    description = model if kind == "tuned" or not model else f"{kind}:{model}"
    if kind == "endpoint":
        return description, st.text_input("Address", placeholder="https://…/v1").strip()
    require_extra("models")
    st.caption("A model is downloaded from Hugging Face once. Your text stays here.")
    return description, None


def _choose_trained() -> str:
    saved = workspace().entries(CLASSIFIERS)
    about = "Train one on sentiment or stars, on the Emotion classifier page."
    key = st.selectbox("Classifier", saved, format_func=lambda key: saved[key].name, help=about)
    return str(saved[key].path.parent) if key in saved else ""


def _result(
    entry: Entry, explainer: Explainer, sentences: pd.DataFrame, purpose: str
) -> Explained | None:
    if explainer.kind == "lexicon":
        return run(explainer, sentences)
    asked: list[object] = [explainer.kind, explainer.identity]
    asked += [sentences["sentence"].tolist(), sentences["label"].astype(str).tolist()]
    digest = hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:24]
    stored = Record(entry.path.with_name("explanations") / f"{digest}.json")
    if stored.settings:
        return Explained(**stored.settings)
    if explainer.endpoint and not _may_send(digest, explainer, len(sentences)):
        return None
    slot, columns = (
        (entry, explainer.kind, explainer.identity, purpose),
        sentences[["sentence", "label"]],
    )
    result = jobs.in_background(
        slot,
        digest,
        f"Running {plain(explainer.name)}…",
        lambda: Job(run, explainer, columns, stored.path.with_name("replies.jsonl")),
    )
    if result:
        stored.update(asdict(result))
    return result


def _may_send(digest: str, explainer: Explainer, count: int) -> bool:
    """Text leaves the machine only on a click, for each new set of sentences."""
    assert explainer.endpoint is not None
    allowed = st.session_state.setdefault("may-send", set())
    if digest not in allowed:
        st.warning(
            plain(f"{explainer.name} runs elsewhere. {explainer.endpoint.notice}"),
            icon=":material/cloud_upload:",
        )
        st.button(
            f"Send them ({count:,})", on_click=allowed.add, args=(digest,), key=f"send-{digest}"
        )
    return digest in allowed
