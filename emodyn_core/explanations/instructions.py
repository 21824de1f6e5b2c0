"""Instruction examples for tuning (Wang and Dragut's ExpInstruct)."""

import json

import pandas as pd

from emodyn_core.errors import EmodynError, listing
from emodyn_core.explanations import prompts
from emodyn_core.explanations.occlusion import Explained
from emodyn_core.explanations.prompts import Chat


def instruction_examples(sentences: pd.DataFrame, teacher: Explained) -> list[Chat]:
    """Two a sentence, under one template: its word scores, and its sentiment."""
    examples = []
    for sentence, label, scored in zip(
        sentences["sentence"], sentences["label"], teacher.scored, strict=True
    ):
        # A reply that would not be usable is not worth teaching.
        if scored and prompts.read_scores(reply := prompts.scoring_reply(*scored), sentence):
            examples.append(
                [*prompts.scoring_chat(sentence), {"role": "assistant", "content": reply}]
            )
        if not pd.isna(label):
            examples.append(
                [*prompts.sentiment_chat(sentence), {"role": "assistant", "content": str(label)}]
            )
    return examples


def json_lines(examples: list[Chat]) -> str:
    return "".join(json.dumps({"messages": chat}, ensure_ascii=False) + "\n" for chat in examples)


def choose_teacher(models: dict[str, Explained], name: str | None) -> Explained:
    if name is None and len(models) == 1:
        return next(iter(models.values()))
    if name not in models:
        offered = (
            f"Choose a teacher from {listing(models)}."
            if models
            else "Make some with emodyn explain."
        )
        raise EmodynError(
            f"Tuning a language model needs one model’s word scores to learn from. {offered}"
        )
    return models[name]
