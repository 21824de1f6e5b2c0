import json
from pathlib import Path

import pytest

from emodyn_core.errors import EmodynError
from emodyn_core.studies import people, store
from emodyn_core.studies.records import import_study, links_table, read_records
from emodyn_core.tables import File
from tests.studies.samples import Annotator, annotator, explained, new_study, report_of

FROZEN = Path(__file__).with_name("study_format_1.json")  # Every release must import it.


def test_a_study_file_carries_everything_but_the_links(database):
    study = new_study(database, explained(5))
    first, second = annotator(database, study, "A"), annotator(database, study, "B")
    first.answer(first.finish()[0], 1)
    second.send(second.event("comment", second.held[0], comment="=1+1"))
    second.answer(second.held[0])
    text = read_records(database, study).model_dump_json()
    assert first.token not in text

    copy = import_study(database, File("study.json", text.encode()))
    assert (copy.status, copy.design.name) == ("paused", "Trial (2)")
    assert links_table(database, copy, "").empty
    before, after = report_of(database, study).files, report_of(database, copy).files
    for name in ("answers.csv", "by_annotator.csv", "history.csv"):
        assert before[name].equals(after[name])
    assert after["comments.csv"]["comment"].tolist() == ["=1+1"]
    store.set_status(database, copy.id, "open")
    assert len(Annotator(database, people.renew(database, copy.id, "B")).finish()) == 5


def test_format_1_still_imports(database):
    records = read_records(database, import_study(database, FROZEN))
    assert records.model_dump(mode="json") == json.loads(FROZEN.read_text())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"emodyn_study": 1', '"emodyn_study": 2', "newer emodyn"),
        ('"emodyn_study": 1', '"emodyn_study": Infinity', "not a study file"),
        ('"items": [', '"items": ', "not a study file"),
        ('"ratings_per_item": 2', '"ratings_per_item": 0', "ratings per item"),
        ('"answer": ["1"]', '"answer": ["7"]', "don’t fit"),
        ('"item": 0, "state"', '"item": 5, "state"', "don’t fit"),
        ('"sentiment": ["1"]', '"sentiment": []', "don’t fit"),
    ],
)
def test_a_damaged_file_adds_nothing(database, old, new, message):
    with pytest.raises(EmodynError, match=message):
        import_study(database, File("study.json", FROZEN.read_text().replace(old, new).encode()))
    assert store.list_studies(database) == []
