"""Small studies with model-written texts, and simulated annotators for them."""

import json
import secrets
import time
from collections import Counter

import pandas as pd

from emodyn_core.studies import people
from emodyn_core.studies.building import plan_study
from emodyn_core.studies.database import Database
from emodyn_core.studies.items import item_columns
from emodyn_core.studies.labelling import Event, Message, exchange
from emodyn_core.studies.records import read_records
from emodyn_core.studies.report import Report
from emodyn_core.studies.store import create_study

MODELS = ("zebranet", "quokkabert")


def texts(count):
    return pd.DataFrame(
        {"item": [f"i{n}" for n in range(count)], "text": [f"Text {n}" for n in range(count)]}
    )


def explained(count):
    """Items with a plain sentence, a known label, and two models' scores."""
    frame = texts(count).assign(
        text=[f"Soooo good {n}" for n in range(count)],
        plain=[f"Plain {n}" for n in range(count)],
        word="Soooo",
        label=[str(n % 2) for n in range(count)],
    )
    for model, scores in zip(MODELS, ("[1, 0, 0]", "[0, 1, 0]"), strict=True):
        frame[f"{model}_word_list"] = frame["text"].str.split().map(json.dumps)
        frame[f"{model}_wis"] = scores
    return frame


def new_study(database, frame, **choices):
    design, items, _ = plan_study(frame, item_columns(frame), **{"name": "Trial"} | choices)
    return create_study(database, design, items)


def report_of(database, study):
    return Report(read_records(database, study))


def takers(database, study, states=("held", "done")):
    """For each item's number, how many annotators who count have it."""
    counted = [work for work in read_records(database, study).annotators if not work.left_out]
    return Counter(a.item for work in counted for a in work.assigned if a.state in states)


class Annotator:
    """Talks to the store as the labelling page does. `later` moves its clock on."""

    def __init__(self, database, token, later=0):
        self.database, self.token, self.later = database, token, later
        self.send(start=True)

    @property
    def held(self):
        return [item["id"] for item in self.view["items"]]

    def event(self, kind, item, **fields):
        usual = {"id": secrets.token_hex(8), "made": time.time() + self.later}
        return Event(kind=kind, item=item, **usual | fields)

    def send(self, *events, **wishes):
        message = Message(events=list(events), **wishes)
        self.view = exchange(self.database, self.token, message, time.time() + self.later)
        return list(self.view["saved"].values())

    def answer(self, item, option=0, **fields):
        return self.send(self.event("answer", item, chosen=[option], **fields)) == [True]

    def skip(self, item):
        self.send(self.event("skip", item))

    def finish(self, choose=lambda question: [0], seconds=2):
        """Answer everything that is on offer, and list the items."""
        done = []
        self.send()
        while self.held:
            item = self.view["items"][0]
            events = [
                self.event("answer", item["id"], question=n, chosen=choose(asked), seconds=seconds)
                for n, asked in enumerate(item["questions"])
            ]
            assert all(self.send(*events))
            done.append(item["id"])
        return done


def annotator(database, study, name, later=0):
    return Annotator(database, people.invite(database, study.id, [name])[name], later)


def finish_alone(url, token):
    """For another process, which has a connection of its own."""
    return Annotator(Database(url), token).finish()
