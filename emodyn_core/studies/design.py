"""What a study asks, and of which items."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, ValidationError, model_validator

from emodyn_core.errors import EmodynError

Task = Literal["sentiment", "reliability", "emotions"]
TASKS = {"sentiment": "Sentiment", "reliability": "Explanation reliability", "emotions": "Emotions"}
EMOTIONS = ("happy", "sad", "anger", "fear", "surprise", "disgust")
MOST_ITEMS, LONGEST_TEXT = 100_000, 20_000
_RESERVED = {*TASKS, *EMOTIONS, "sentiment_plain", "text_id", "text_content", "anno_id"}

Name = Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")]
Prose = Annotated[str, Field(max_length=LONGEST_TEXT)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


@contextmanager
def checked(what: str) -> Iterator[None]:
    """Turn a model's refusal into a plain message."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        field = " ".join(str(part) for part in first["loc"]).replace("_", " ")
        why = first["msg"].removeprefix("Value error, ")
        why = "It must be on one line" if first["type"] == "string_pattern_mismatch" else why
        raise EmodynError(
            f"{what} can’t be used. {f'Check “{field}”. ' * bool(field)}{why}."
        ) from error


class OwnQuestion(Model):
    """A scale's options are its points, from low to high."""

    prompt: Name
    kind: Literal["single", "multiple", "scale"]
    options: tuple[Name, ...] = Field(min_length=2, max_length=30)

    @model_validator(mode="after")
    def _has_distinct_options(self) -> Self:
        if len({option.lower() for option in self.options}) < len(self.options):
            raise ValueError("Two of its options are the same")
        return self


class Design(Model):
    name: Name
    tasks: tuple[Task, ...] = ("sentiment", "reliability")
    questions: tuple[OwnQuestion, ...] = Field(default=(), max_length=20)
    instructions: Prose = ""
    consent: Prose = ""
    warning: Prose = ""
    completion_code: str = Field(default="", max_length=200)
    ratings_per_item: int = Field(default=3, ge=1, le=1000)
    items_per_annotator: int | None = Field(default=None, ge=1, le=MOST_ITEMS)

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        keys = [*self.tasks, *(question.prompt for question in self.questions)]
        if not keys:
            raise ValueError("Choose at least one task, or write a question")
        if len(set(keys)) < len(keys):
            raise ValueError("Two of its questions have the same name")
        for question in self.questions:
            if question.prompt.split(":")[0] in _RESERVED:
                raise ValueError(f"Exports use the name “{question.prompt}”. Reword that question")
        return self

    @property
    def task_names(self) -> dict[str, str]:
        return {task: TASKS[task] for task in self.tasks} | {
            q.prompt: q.prompt for q in self.questions
        }


class Explanation(Model):
    words: tuple[str, ...] = Field(min_length=1, max_length=LONGEST_TEXT)
    scores: tuple[FiniteFloat, ...]

    @model_validator(mode="after")
    def _has_a_score_per_word(self) -> Self:
        if len(self.words) != len(self.scores):
            raise ValueError("It needs one score for each word")
        return self


class Item(Model):
    """`known` holds a task's right answer. A check item goes to everyone and is not analysed."""

    key: Name
    text: Prose
    plain: Prose = ""
    lengthened: Prose = ""
    explanations: dict[Name, Explanation] = Field(default={}, max_length=20)
    known: dict[str, tuple[str, ...]] = {}
    is_check: bool = False
