import pandas as pd
import pytest

from emodyn_core import read_table
from emodyn_core.errors import EmodynError
from emodyn_core.explanations.shading import shade
from emodyn_core.explanations.uploads import read_explanations
from emodyn_core.studies.building import own_question, plan_study
from emodyn_core.studies.example import example_study
from emodyn_core.studies.items import item_columns
from tests.studies.samples import MODELS, annotator, explained, new_study, report_of, texts


def plan(frame, **choices):
    return plan_study(frame, item_columns(frame), **{"name": "Trial"} | choices)


def test_the_published_sample_loads_as_it_is(database, reference):
    path = reference / "lengthening/human_eval_sample.parquet"
    study = new_study(database, read_table(path))
    who = annotator(database, study, "A")
    assert len(who.finish()) == 50
    who.send(everything=True)
    rows, items = pd.read_parquet(path), report_of(database, study).records.items
    for shown in who.view["items"]:
        row, item = rows.iloc[shown["id"]], items[shown["id"]]
        read = ["".join(piece[0] for piece in asked["pieces"]) for asked in shown["questions"]]
        assert read == [row["rlf_sent"], row["rand_sent"], *[row["rlf_sent"]] * 5]
        assert "".join(p[0] for p in shown["questions"][-1]["pieces"] if p[2]) == row["rlf"]
        assert item.known == {"sentiment": (str(row["label"]),)}
        assert item.explanations["t5"].scores == pytest.approx(row["t5_wis"])


def test_the_example_is_marked_and_made_once(database):
    study = example_study(database)
    assert "model-written" in study.design.name
    assert example_study(database) == study


def test_known_answers_in_any_spelling_and_a_note_on_the_rest():
    _, items, notes = plan(texts(5).assign(label=["1.0", " negative", "", "2", "0"]))
    known = [item.known.get("sentiment") for item in items]
    assert known == [("1",), ("0",), None, None, ("0",)]
    assert "1, such as “2”" in notes[0]


def test_known_emotions():
    _, items, _ = plan(texts(2).assign(label=["Fear, happy", "none"]), tasks=["emotions"])
    assert [item.known["emotions"] for item in items] == [("happy", "fear"), ()]


def test_a_sample_keeps_the_marked_check_items():
    _, items, _ = plan(texts(50).assign(label="1", check=["yes"] * 2 + [""] * 48), sample=5)
    assert [item.is_check for item in items] == [True] * 2 + [False] * 5


def test_nothing_is_dropped_without_a_note():
    frame = explained(3)
    frame.loc[0, "text"], frame.loc[1, f"{MODELS[0]}_wis"] = " ", "[1]"
    _, items, notes = plan(frame)
    assert [list(item.explanations) for item in items] == [[MODELS[1]], list(MODELS)]
    assert "no text: 1" in notes[0]
    assert MODELS[0] in notes[1]


def test_a_question_may_not_take_the_name_of_an_exported_column():
    with pytest.raises(EmodynError, match="Reword"):
        plan(texts(2), questions=[own_question("happy", "single", "yes, no")])


@pytest.mark.parametrize(
    ("words", "scores"),
    [
        ('["it\'s", "so, so"]', "[0.25, 1e-1]"),
        ("[\"it's\", 'so, so']", "[0.25, 0.1]"),
        ("[\"it's\"\n 'so, so']", "[2.5e-01\n 1.0e-01]"),
    ],
)
def test_lists_as_json_python_and_numpy_write_them(words, scores):
    frame = pd.DataFrame({"m_word_list": [words], "m_wis": [scores]})
    assert read_explanations(frame) == {"m": [(["it's", "so, so"], [0.25, 0.1])]}


def test_shading_keeps_the_text_and_lists_words_that_are_not_in_it():
    sentence = "I don't  LOOOVE <b>it</b>"
    words = ["i", "do", "n't", "looove", "absent"]
    pieces, strays = shade(sentence, words, [0, 1, 2, 4, 3], "LOOOVE")
    assert "".join(piece.text for piece in pieces) == sentence
    shaded = [piece for piece in pieces if piece.shade]
    assert shaded == [("do", 0.25, False), ("n't", 0.5, False), ("LOOOVE", 1, True)]
    assert strays == [("absent", 0.75, False)]
