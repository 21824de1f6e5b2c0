"""The example study. Its sentences are model-written and model-labelled."""

import json
from contextlib import suppress

from sqlalchemy.exc import IntegrityError

from emodyn_core.lexicons.coverage import coverage
from emodyn_core.site import SITE
from emodyn_core.studies.building import USUAL_INSTRUCTIONS, plan_study
from emodyn_core.studies.database import Database
from emodyn_core.studies.items import item_columns
from emodyn_core.studies.store import Study, create_study, find_study, list_studies
from emodyn_core.tables import read_table

ID = "example"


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
