"""Tune a language model to notice lengthening, or a classifier on sentiment alone."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd

from emodyn_core import __version__
from emodyn_core.errors import EmodynError, require_choice
from emodyn_core.explanations import hub
from emodyn_core.explanations.explainers import TUNING_RECORD
from emodyn_core.explanations.explaining import Explanations, uploaded, verdicts
from emodyn_core.explanations.instructions import choose_teacher, instruction_examples, json_lines
from emodyn_core.explanations.occlusion import Explained, occlude
from emodyn_core.explanations.prompting import prompt
from emodyn_core.explanations.sentences import sentences_of
from emodyn_core.extras import require_extra
from emodyn_core.tables import write_results

Kind = Literal["language", "classifier"]
FORMAT = 1
_LEARNING_RATES = {"language": 5e-4, "classifier": 3e-5}
_FEWEST_DOCUMENTS = 5


@dataclass(frozen=True, eq=False)
class Tuned:
    folder: Path
    evaluation: pd.DataFrame  # Before and after, on the held-out documents.


def tune(
    frame: pd.DataFrame,
    *,
    model: str,
    out: str | Path,
    kind: Kind = "language",
    text: str | None = None,
    word: str | None = None,
    label: str | None = None,
    teacher: str | None = None,
    held_out: float = 0.1,
    steps: int | None = None,
    batch_size: int = 8,
    learning_rate: float | None = None,
    rank: int = 16,
    seed: int = 0,
) -> Tuned:
    """Train a LoRA adapter, or all of a classifier, into `out`. Run again, it resumes.

    Without `steps` it makes one pass over the examples.
    """
    require_choice("kind of model", kind, get_args(Kind))
    if min(batch_size, rank, 1 if steps is None else steps) < 1 or not 0 < held_out < 1:
        raise EmodynError(
            "The steps, batch size and rank must be 1 or more, "
            "and the held-out share between 0 and 1."
        )
    if learning_rate is not None and not 0 < learning_rate < 1:
        raise EmodynError("The learning rate must be between 0 and 1, such as 0.001.")
    if Path(model, "adapter_config.json").is_file():
        raise EmodynError(f"“{model}” is an adapter. Name the model that it was made from.")
    folder = Path(out).expanduser()
    if (folder / TUNING_RECORD).exists():
        raise EmodynError(f"“{folder}” holds a tuned model already. Choose another folder.")
    training, test = _split(sentences_of(frame, text, word, label), held_out, seed)
    chats = (
        instruction_examples(training, choose_teacher(uploaded(training), teacher))
        if kind == "language"
        else []
    )

    network, tokeniser = _load(model, kind, seed)
    from emodyn_core.explanations.training import train

    examples = (
        _language_examples(tokeniser, chats, hub.context_of(network))
        if chats
        else _class_examples(tokeniser, training)
    )
    plan = {"kind": kind, "model": model, "rank": rank, "batch_size": batch_size, "seed": seed}
    plan |= {
        "steps": steps or -(-len(examples) // batch_size),
        "learning_rate": learning_rate or _LEARNING_RATES[kind],
    }
    plan["sha256"] = hashlib.sha256(repr(examples).encode()).hexdigest()
    write_results(folder, {"instructions.jsonl": json_lines(chats)} if chats else {})

    before = _evaluate(network, tokeniser, kind, test, model, folder / "replies_before.jsonl")
    network = _with_lora(network, rank) if kind == "language" else network
    train(
        network,
        examples,
        tokeniser.pad_token_id,
        plan,
        checkpoint := folder / "checkpoint.safetensors",
    )
    network.save_pretrained(folder)
    tokeniser.save_pretrained(folder)
    network = network.merge_and_unload() if kind == "language" else network
    after = _evaluate(
        network, tokeniser, kind, test, json.dumps(plan), folder / "replies_after.jsonl"
    )

    evaluation = Explanations(test, {"before": before, "after": after}).summary
    record = {
        "format": FORMAT,
        "emodyn": __version__,
        **plan,
        "examples": len(examples),
        "held_out": len(test),
    }
    write_results(
        folder, {"evaluation.csv": evaluation, TUNING_RECORD: json.dumps(record, indent=1)}
    )
    checkpoint.unlink()
    return Tuned(folder, evaluation)


def _split(
    sentences: pd.DataFrame, held_out: float, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """By document. A sentence that also stands in a held-out document is not trained on."""
    documents = sentences["document"].unique()
    if len(documents) < _FEWEST_DOCUMENTS or sentences["label"].nunique() < 2:
        raise EmodynError(
            f"Tuning needs at least {_FEWEST_DOCUMENTS} documents, "
            "with positive and negative labels."
        )
    count = int(np.clip(round(held_out * len(documents)), 1, len(documents) - 1))
    test = sentences[
        sentences["document"].isin(np.random.default_rng(seed).permutation(documents)[:count])
    ]
    training = sentences[~sentences["sentence"].str.lower().isin(test["sentence"].str.lower())]
    if training["label"].isna().all():
        raise EmodynError("No labelled sentence is left to train on. Hold out fewer documents.")
    return training.reset_index(drop=True), test.reset_index(drop=True)


def _load(model: str, kind: Kind, seed: int) -> tuple[Any, Any]:
    require_extra("models")
    import torch

    torch.manual_seed(seed)
    if Path(model).is_dir():  # An adapter names its base, and is used from other folders.
        model = str(Path(model).resolve())
    if kind == "language":
        return hub.load(model, "AutoModelForCausalLM")
    classes = {
        "id2label": {0: "negative", 1: "positive"},
        "label2id": {"negative": 0, "positive": 1},
    }
    return hub.load(
        model, "AutoModelForSequenceClassification", ignore_mismatched_sizes=True, **classes
    )


def _with_lora(network: Any, rank: int) -> Any:
    from peft import LoraConfig, get_peft_model

    return get_peft_model(
        network,
        LoraConfig(task_type="CAUSAL_LM", r=rank, lora_alpha=2 * rank, target_modules="all-linear"),
    )


def _language_examples(tokeniser: Any, chats: list[Any], context: int) -> list[Any]:
    from emodyn_core.explanations.training import Example

    asked = tokeniser(
        [hub.prompt_text(tokeniser, chat[:-1]) for chat in chats], add_special_tokens=False
    )["input_ids"]
    replies = tokeniser([chat[-1]["content"] for chat in chats], add_special_tokens=False)[
        "input_ids"
    ]
    examples = (
        Example([*a, *b, tokeniser.eos_token_id], len(a))
        for a, b in zip(asked, replies, strict=True)
    )
    most = min(context, 2 * hub.MOST_TOKENS)
    if not (fitting := [example for example in examples if len(example.ids) <= most]):
        raise EmodynError(f"No example fits in {most:,} tokens. Use shorter sentences.")
    return fitting


def _class_examples(tokeniser: Any, sentences: pd.DataFrame) -> list[Any]:
    from emodyn_core.explanations.training import Example

    labelled = sentences.dropna(subset="label")
    ids = hub.classifier_ids(tokeniser, labelled["sentence"].tolist())
    return [Example(row, int(label)) for row, label in zip(ids, labelled["label"], strict=True)]


def _evaluate(
    network: Any, tokeniser: Any, kind: Kind, test: pd.DataFrame, name: str, cache: Path
) -> Explained:
    sentences = test["sentence"].tolist()
    if kind == "language":
        return prompt(hub.local_replies(network, tokeniser), name, sentences, cache)
    return occlude(hub.classifier_scorer(network, tokeniser), sentences, verdicts(test["label"]))
