import json
from pathlib import Path

import pandas as pd
import pytest

from emodyn_core import EmodynError
from emodyn_core.explanations import explain, hub, tune
from emodyn_core.explanations.explainers import Explainer
from emodyn_core.explanations.prompts import sentiment_chat
from tests.cli.running import run

WORDS = [(f"{word} {n}", label) for n in range(10) for label, word in enumerate(["uuugh", "yaaay"])]
FRAME = pd.DataFrame(WORDS, columns=["sentence", "label"]).assign(
    document=[n // 2 for n in range(20)],
    word_list=[sentence.split() for sentence, _ in WORDS],
    imp_score="[5 1]",
)
QUICK = {"steps": 14, "batch_size": 2, "rank": 2, "held_out": 0.2}


def weights(folder):
    from safetensors.numpy import load_file

    (path,) = Path(folder).glob("*.safetensors")
    return {name: values.tolist() for name, values in load_file(path).items()}


def reply_loss(folder, chats):
    """By transformers' own loss, one chat at a time."""
    model, tokeniser = hub.load(str(folder), "AutoModelForCausalLM")
    losses = []
    for chat in chats:
        asked = hub.prompt_text(tokeniser, chat[:-1])
        ids = tokeniser(f"{asked}{chat[-1]['content']}<end>", return_tensors="pt")["input_ids"]
        labels = ids.clone()
        labels[0, : len(asked)] = -100
        losses.append(model(ids, labels=labels).loss.item())
    return sum(losses) / len(losses)


@pytest.mark.parametrize("architecture", ["llama", "gpt2"])
@pytest.mark.filterwarnings("ignore:fan_in_fan_out")
def test_an_adapter_learns_and_then_explains(architecture, tiny, tmp_path, monkeypatch):
    base = Path(tiny(architecture, "ForCausalLM"))
    monkeypatch.chdir(base.parent)
    tuned = tune(FRAME, model=base.name, out=tmp_path, learning_rate=0.02, **QUICK)
    monkeypatch.chdir(tmp_path)

    lines = (tmp_path / "instructions.jsonl").read_text().splitlines()
    chats = [json.loads(line)["messages"] for line in lines]
    assert len(chats) == 2 * 16
    assert len({chat[1]["content"][-1] for chat in chats}) == 8  # Whole documents are held out.
    assert reply_loss(tmp_path, chats) < reply_loss(base, chats) - 0.3
    assert tuned.evaluation.query("style == 'all'")["model"].tolist() == ["before", "after"]

    assert Explainer.of(str(tmp_path)).kind == "prompt"
    result = explain(FRAME[:2], explainer=str(tmp_path), cache=tmp_path / "asked.jsonl")
    assert list(result.models) == ["uploaded", tmp_path.name]
    replies = hub.local_replies(*hub.load(str(tmp_path), "AutoModelForCausalLM"))
    ((_, verdict),) = replies([sentiment_chat("uuugh 0")], [12])
    assert json.dumps(verdict) in (tmp_path / "asked.jsonl").read_text()


@pytest.mark.parametrize(
    ("kind", "architecture", "head"),
    [("language", "llama", "ForCausalLM"), ("classifier", "roberta", "")],
)
def test_a_resumed_run_equals_an_unbroken_one(
    kind, architecture, head, tiny, tmp_path, monkeypatch
):
    settings = {"model": tiny(architecture, head), "kind": kind, **QUICK}
    whole = tune(FRAME, out=tmp_path / "whole", **settings)
    steps = []

    def interrupt_once(share):
        steps.append(round(share * 14))
        if len(steps) == 12:
            raise KeyboardInterrupt

    monkeypatch.setattr("emodyn_core.explanations.training.report_progress", interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        tune(FRAME, out=tmp_path / "broken", **settings)
    with pytest.raises(EmodynError, match="other data or settings"):
        tune(FRAME, out=tmp_path / "broken", seed=1, **settings)
    resumed = tune(FRAME, out=tmp_path / "broken", **settings)

    assert steps[12:] == [11, 12, 13, 14]
    assert weights(resumed.folder) == weights(whole.folder)
    assert resumed.evaluation.equals(whole.evaluation)
    with pytest.raises(EmodynError, match="already"):
        tune(FRAME, out=resumed.folder, **settings)


def test_a_classifier_learns_and_then_explains(tiny, tmp_path):
    FRAME[["document", "sentence", "label"]].to_csv(file := tmp_path / "items.csv", index=False)
    flags = ["--kind", "classifier", "--steps", 40, "--learning-rate", 0.01]
    run("tune", file, "--model", tiny("roberta", ""), *flags, "--out", tmp_path / "tuned")
    evaluation = pd.read_csv(tmp_path / "tuned/evaluation.csv").query("style == 'all'")
    assert evaluation["accuracy"].tolist() == [0.5, 1]
    result = explain(FRAME, explainer=str(tmp_path / "tuned"))
    assert result.models["tuned"].predicted == FRAME["label"].tolist()
