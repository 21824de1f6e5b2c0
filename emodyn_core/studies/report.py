"""A study's answers as tables: progress, ratings for the other pages, and exports."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import nan
from statistics import fmean, median
from typing import Any

import pandas as pd

from emodyn_core.ratings.reading import read_ratings
from emodyn_core.ratings.table import Ratings
from emodyn_core.studies.database import giving_way
from emodyn_core.studies.questions import PLAIN, RELIABILITY, Question, questions_for
from emodyn_core.studies.records import Answer, Records, Work

FLAG_FROM_ANSWERS, RUSHING_SECONDS = 10, 1.0
_COLUMNS = ["item", "text", "annotator", "task", "question", "answer", "seconds", "made", "use"]


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    records: Records

    @cached_property
    def questions(self) -> dict[tuple[int, str], Question]:
        """Each question that has an answer, by item and key."""
        design, items = self.records.design, self.records.items
        answered = {answer.item for work in self.records.annotators for answer in work.answers}
        return {
            (n, q.key): q for n in giving_way(answered) for q in questions_for(design, items[n])
        }

    @cached_property
    def given(self) -> pd.DataFrame:
        """Every current answer. `use` is analysed, check or left out."""
        return self._table("answers")

    @cached_property
    def analysed(self) -> pd.DataFrame:
        return self.given[self.given["use"] == "analysed"]

    @cached_property
    def progress(self) -> dict[str, int]:
        items, wanted = self.records.items, self.records.design.ratings_per_item
        included = [work for work in self.records.annotators if not work.left_out]
        done = Counter(
            a.item
            for w in included
            for a in w.assigned
            if a.state == "done" and not items[a.item].is_check
        )
        ordinary = sum(not item.is_check for item in items)
        return {
            "items": ordinary,
            "complete_items": sum(count >= wanted for count in done.values()),
            "ratings": sum(min(count, wanted) for count in done.values()),
            "ratings_wanted": ordinary * wanted,
            "annotators": sum(bool(work.answers) for work in included),
        }

    @cached_property
    def annotators(self) -> pd.DataFrame:
        """Progress, pace, accuracy on check items, and flags."""
        rows = [self._standing(work) for work in self.records.annotators]
        return pd.DataFrame(rows, columns=None if rows else ["annotator"])

    @cached_property
    def comments(self) -> pd.DataFrame:
        items = self.records.items
        rows = [
            (items[a.item].key, items[a.item].text, work.name, a.state, a.comment)
            for work in self.records.annotators
            for a in work.assigned
            if a.comment
        ]
        return pd.DataFrame(rows, columns=["item", "text", "annotator", "state", "comment"])

    def ratings(self, task: str) -> Ratings | None:
        """One task's analysed answers, where each sentence and each explanation is an item."""
        rows = self.analysed[self.analysed["task"] == task]
        if rows.empty:
            return None
        part = rows["question"].replace({task: "", PLAIN: "plain"}).str.removeprefix(RELIABILITY)
        rows = rows.assign(item=rows["item"].where(part == "", rows["item"] + " · " + part))
        several = self._options(task) is not None
        roles: dict[str, Any] = {
            "item": "item",
            "text": "text",
            "annotator": "annotator",
            "shape": "rows",
        }
        roles |= {
            "label": "answer",
            "question": "question",
            "separator": "",
            "multi_label": several,
        }
        name = self.records.design.task_names[task]
        return read_ratings(self._long(rows.assign(question=name), short=True), **roles)

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        long = self._long(self.analysed)
        wide = long.pivot(index=["item", "annotator"], columns="question", values="answer")
        wide = wide.reindex(
            index=pd.MultiIndex.from_frame(long[["item", "annotator"]].drop_duplicates()),
            columns=long["question"].unique(),
        )
        leading = wide.index.to_frame(index=False).set_axis(["text_id", "anno_id"], axis=1)
        leading.insert(
            1, "text_content", leading["text_id"].map({i.key: i.text for i in self.records.items})
        )
        aside = self.given[self.given["use"] != "analysed"]
        return {
            "answers.csv": long.drop(columns="use"),
            "by_annotator.csv": pd.concat([leading, wide.reset_index(drop=True)], axis=1),
            "not_analysed.csv": self._long(aside),
            "history.csv": self._long(self._table("history")),
            "annotators.csv": self.annotators,
            "comments.csv": self.comments,
        }

    def _standing(self, work: Work) -> dict[str, Any]:
        seconds = {a.item: 0.0 for a in work.assigned if a.state == "done"}
        by_task, checks = defaultdict(list), []
        for answer in giving_way(work.answers):
            item = self.records.items[answer.item]
            by_task[self.questions[answer.item, answer.question].task].append(answer)
            if answer.item in seconds:
                seconds[answer.item] += answer.seconds
            if item.is_check and answer.question in item.known:  # Never the plain sentence.
                checks.append(answer.answer == item.known[answer.question])
        return {
            "annotator": work.name,
            "link": work.access,
            "items_done": len(seconds),
            "skipped": sum(a.state == "skipped" for a in work.assigned),
            "seconds_per_item": median(seconds.values()) if seconds else nan,
            "check_accuracy": fmean(checks) if checks else nan,
            "flags": ", ".join(_flags(list(by_task.values()))),
            "left_out": work.left_out,
        }

    def _table(self, part: str) -> pd.DataFrame:
        given: list[tuple[Answer, str, bool]] = [
            (answer, work.name, work.left_out)
            for work in self.records.annotators
            for answer in getattr(work, part)
        ]
        rows = []
        for answer, name, left_out in giving_way(sorted(given, key=lambda entry: entry[0].item)):
            item, question = (
                self.records.items[answer.item],
                self.questions[answer.item, answer.question],
            )
            use = "left out" if left_out else "check" if item.is_check else "analysed"
            what = (question.task, question.key, answer.answer, answer.seconds, answer.made)
            rows.append((item.key, question.text, name, *what, use))
        return pd.DataFrame(rows, columns=_COLUMNS).astype({"seconds": float, "made": float})

    def _options(self, task: str) -> list[str] | None:
        """The options of a task that takes several."""
        question = next(q for q in self.questions.values() if q.task == task)
        return list(question.options) if question.several else None

    def _long(self, rows: pd.DataFrame, short: bool = False) -> pd.DataFrame:
        """One plain answer a row. Several choices become a 0 or 1 for each option."""
        options = {task: self._options(task) for task in rows["task"].unique()}
        spread = [
            [(key, answer[0])]
            if (offered := options[task]) is None
            else [
                (o if short or task == "emotions" else f"{key}: {o}", str(int(o in answer)))
                for o in offered
            ]
            for task, key, answer in zip(
                rows["task"], rows["question"], rows["answer"], strict=True
            )
        ]
        long = rows.iloc[[i for i, parts in enumerate(spread) for _ in parts]].reset_index(
            drop=True
        )
        return long.assign(
            question=[key for parts in spread for key, _ in parts],
            answer=[value for parts in spread for _, value in parts],
            time=pd.to_datetime(long["made"], unit="s").dt.round("ms"),
        ).drop(columns=["task", "made"])


def _flags(by_task: list[list[Answer]]) -> list[str]:
    seconds = [answer.seconds for answers in by_task for answer in answers]
    judged = [answers for answers in by_task if len(answers) >= FLAG_FROM_ANSWERS]
    flags = {
        "rushing": len(seconds) >= FLAG_FROM_ANSWERS and median(seconds) < RUSHING_SECONDS,
        "always one answer": any(len({a.answer for a in answers}) == 1 for answers in judged),
    }
    return [flag for flag, is_raised in flags.items() if is_raised]
