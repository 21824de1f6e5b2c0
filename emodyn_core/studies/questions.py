"""The questions that an item gets, and how they look to an annotator."""

import random
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from emodyn_core.explanations.shading import shade
from emodyn_core.studies.design import EMOTIONS, Design, Item

PLAIN = "sentiment_plain"
RELIABILITY = "reliability:"
_FEELING = "What feeling does this sentence express?"
_FAIR = (
    "The stronger a word’s colour, the more it mattered to a model. "
    "Do you agree that these words carry the sentence’s sentiment?"
)
_shade = lru_cache(4096)(shade)  # A held item is sent again with every reply.


@dataclass(frozen=True)
class Question:
    """An answer is a tuple of option values: one, or for several choices any number."""

    key: str
    task: str
    prompt: str
    text: str
    options: dict[str, str]  # From the stored value to its label.
    several: bool = False

    def allows(self, answer: tuple[str, ...]) -> bool:
        return set(answer) <= set(self.options) and (self.several or len(answer) == 1)

    def answer_from(self, chosen: list[int]) -> tuple[str, ...] | None:
        """The options at these positions, or None if they are no answer to this question."""
        values = list(self.options)
        fits = all(0 <= i < len(values) for i in chosen) and (self.several or len(chosen) == 1)
        return tuple(values[i] for i in sorted(set(chosen))) if fits else None


def questions_for(design: Design, item: Item, seed: str = "") -> list[Question]:
    """`seed` settles the order of the models' explanations."""
    asked = []
    if "sentiment" in design.tasks:
        options = {"1": "Positive", "0": "Negative"}
        sentences = {"sentiment": item.text, PLAIN: item.plain}
        asked += [
            Question(k, "sentiment", _FEELING, text, options)
            for k, text in sentences.items()
            if text
        ]
    if "emotions" in design.tasks:
        options = {emotion: emotion.capitalize() for emotion in EMOTIONS}
        prompt = "Which emotions does this text express?"
        asked.append(Question("emotions", "emotions", prompt, item.text, options, several=True))
    for own in design.questions:
        options = {option: option for option in own.options}
        asked.append(
            Question(own.prompt, own.prompt, own.prompt, item.text, options, own.kind == "multiple")
        )
    if "reliability" in design.tasks:  # Last, so that the shading sways no other answer.
        models = random.Random(seed).sample(sorted(item.explanations), len(item.explanations))
        options = {"1": "Agree", "0": "Disagree"}
        asked += [
            Question(RELIABILITY + m, "reliability", _FAIR, item.text, options) for m in models
        ]
    return asked


def shown(question: Question, item: Item, answer: list[str] | None) -> dict[str, Any]:
    """What the browser gets. It holds no key, since keys name the models."""
    pieces, strays = [(question.text, 0.0, False)], []
    if question.task == "reliability":
        explanation = item.explanations[question.key.removeprefix(RELIABILITY)]
        shaded = _shade(item.text, explanation.words, explanation.scores, item.lengthened)
        pieces, strays = [*shaded[0]], shaded[1]
    values = list(question.options)
    return {
        "prompt": question.prompt,
        "pieces": pieces,
        "strays": strays,
        "options": list(question.options.values()),
        "several": question.several,
        "chosen": None if answer is None else [values.index(value) for value in answer],
    }
