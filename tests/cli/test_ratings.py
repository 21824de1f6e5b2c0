import pandas as pd
import pytest

from emodyn_core import agreement, read_table
from tests.cli.running import refusal, run
from tests.ratings.samples import long, random_matrix


def test_agreement_writes_what_the_function_returns(tmp_path):
    frame = long(random_matrix(0, annotators=2)).set_axis(["x", "y", "z"], axis=1)
    frame.to_csv(path := tmp_path / "ratings.csv", index=False)
    flags = {
        "item": "x",
        "annotator": "y",
        "label": "z",
        "level": "interval",
        "weights": "linear",
        "scale": "1,7",
    }
    said = run("agreement", path, *(f"--{k}={v}" for k, v in flags.items()), "--out", tmp_path)
    assert "Columns: item = “x”; annotator = “y”; answers = “z”." in said
    assert "interval level" in said
    assert "Percent agreement is" in said
    written = pd.read_csv(tmp_path / "agreement.csv")
    assert list(written) == ["question", "statistic", "value", "ci_low", "ci_high", "note"]
    result = agreement(frame, **flags)
    pd.testing.assert_frame_equal(written.fillna({"note": ""}), result.agreement)
    assert len(pd.read_csv(tmp_path / "annotators.csv")) == 2
    assert len(pd.read_csv(tmp_path / "items.csv")) == frame["x"].nunique()


def test_vote_writes_the_public_columns(tmp_path):
    (path := tmp_path / "a.csv").write_text("id,text,rater,joy,sad\n1,=1+1,a,1,1\n1,=1+1,b,1,0")
    run("vote", path, "--min-votes", 1, "--out", tmp_path)
    leading = ["text_id", "text_content", "emotion", "annotator_1", "annotator_2", "majority_vote"]
    for name, rows in {"votes": 2, "single_label": 1, "multi_label": 2}.items():
        written = read_table(tmp_path / f"{name}.csv")
        assert (list(written)[:6], written["text_content"].tolist()) == (leading, ["=1+1"] * rows)
    path.write_text("item,annotator,label\n1,a,joy\n1,b,sad")
    run("vote", path, "--out", tmp_path)
    written = read_table(tmp_path / "labels.csv")
    assert list(written)[:5] == ["item", "label", "votes", "ratings", "tie"]
    assert written.iloc[0, :5].tolist() == ["1", "", "1", "2", "True"]


@pytest.mark.parametrize("command", ["agreement", "vote"])
@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("", [], "empty"),
        ("item,annotator,label\n", [], "no rows"),
        ("item,annotator,label\n1,a,\n1,b,", [], "no answers"),
        ("item,annotator,label\n,a,x\n,b,y", [], "no answers"),
        ("item,annotator,label\n1,,x\n1,,y", [], "no answers"),
        ("item,annotator,label\n1,a,[]\n1,b,[]", [], "no answers"),
        ("item,annotator,question,answer\n1,a,,1\n1,b,,0", [], "no answers"),
        ("text\nJust one line of prose", [], "which columns hold the answers"),
        ("item,annotator,label\n1,a,x", ["--label", "mood"], "no column “mood”"),
        ("item,annotator,label\n1,a,joy", ["--multi-label"], "0, 1 or an intensity"),
        ('[{"data": {"text": "a"}, "annotations": [3]}]', [], "Label Studio"),
        ("WorkerId,Input.text,Answer.taskAnswers\nw,a,{", [], "MTurk"),
    ],
)
def test_bad_input_gets_one_message(command, content, flags, message, tmp_path):
    (path := tmp_path / "a.csv").write_text(content)
    assert message in refusal(command, path, *flags, out=tmp_path / "out")


@pytest.mark.parametrize(
    "content",
    [
        "item,annotator,label\n1,a,x",
        "item,annotator,label\n1,a,1\n2,b,2\n3,b,3",
        "id,rater,joy,sad\n1,a,0,0",
        "id,rater,joy,sad\n1,a,0,\n1,b,,2",
        "id,rater,V,mood\n1,a,1,x\n1,b,2,y\n2,a,3,",
    ],
)
def test_too_few_ratings_give_reasons_and_no_figures(content, tmp_path):
    (path := tmp_path / "a.csv").write_text(content)
    run("agreement", path, "--out", tmp_path)
    rows = pd.read_csv(tmp_path / "agreement.csv")
    assert rows["value"].isna().any()
    assert rows.loc[rows["value"].isna(), "note"].str.startswith("Undefined").all()
    run("vote", path, "--rule", "dawid-skene", "--out", tmp_path)
