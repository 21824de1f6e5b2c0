"""The example study. Its sentences are model-written and model-labelled."""

import json
import random
import secrets
import time
from contextlib import suppress

from sqlalchemy.exc import IntegrityError

from emodyn_core.lexicons.coverage import coverage
from emodyn_core.site import SITE
from emodyn_core.studies import people
from emodyn_core.studies.building import USUAL_INSTRUCTIONS, plan_study
from emodyn_core.studies.database import Database
from emodyn_core.studies.desk import Desk
from emodyn_core.studies.items import item_columns
from emodyn_core.studies.labelling import Event, Message, exchange
from emodyn_core.studies.records import read_records
from emodyn_core.studies.store import Study, create_study, find_study, list_studies
from emodyn_core.tables import read_table

ID = "example"
_SLIPS = 0.15


def example_study(database: Database) -> Study:
    """Two simple explainers stand in for models: VADER's strength, and each word's length."""
    if found := [study for study in list_studies(database) if study.id == ID]:
        return found[0]
    frame = read_table(SITE / "data/study_items.csv")
    words = frame["sentence"].str.split()
    pieces = words.explode().to_frame("text")
    strength = (
        coverage(pieces, text="text").utterances["score"].abs().fillna(0).set_axis(pieces.index)
    )
    frame["lexicon_word_list"] = frame["length_word_list"] = words.map(json.dumps)
    frame["lexicon_wis"] = strength.groupby(level=0).agg(list).map(json.dumps)
    frame["length_wis"] = words.map(lambda listed: json.dumps([len(word) for word in listed]))
    design, items, _ = plan_study(
        frame,
        item_columns(frame),
        name="Example study (model-written)",
        instructions=f"A language model wrote these example sentences.\n\n{USUAL_INSTRUCTIONS}",
        ratings_per_item=5,
    )
    with suppress(IntegrityError):  # A double click asks for it twice at once.
        create_study(database, design, items, ID)
    return find_study(database, ID)


def simulate_annotators(database: Database) -> None:
    """Three who mostly give the known label, and mostly favour the lexicon's explanation."""
    names = [f"Simulated {number}" for number in (1, 2, 3)]
    for name, token in people.invite(database, example_study(database).id, names).items():
        chance, view = random.Random(name), exchange(database, token, Message(start=True))
        while view["items"]:
            events = _answers(database, token, view["items"][0]["id"], chance)
            view = exchange(database, token, Message(events=events))


def _answers(database: Database, token: str, number: int, chance: random.Random) -> list[Event]:
    item = read_records(database, example_study(database)).items[number]
    with database.writing() as connection:
        questions = Desk.open(connection, token, changed=False).questions(number, item)
    events = []
    for place, question in enumerate(questions):
        is_yes = "1" in item.known.get(question.task, ()) or "lexicon" in question.key
        chosen = int(is_yes == (chance.random() < _SLIPS))  # The first option is the yes.
        event = Event(id=secrets.token_hex(8), kind="answer", item=number, made=time.time())
        answer = {"question": place, "chosen": [chosen], "seconds": chance.uniform(2, 6)}
        events.append(event.model_copy(update=answer))
    return events
