"""Every layout of the same answers must give the same long table, however it is read."""

import csv
import io
import json
import zipfile

import pandas as pd
import pytest

from emodyn_core import EmodynError, read_table, vote
from emodyn_core.ratings.reading import read_ratings
from emodyn_core.tables import File, csv_bytes
from tests.cli.running import run
from tests.ratings.samples import EMOTIONS, LABELS, PEOPLE, SETS, TEXTS

CELLS = [(i, a) for i in range(4) for a in range(3)]
ONE_LABEL = sorted((i, a, LABELS[i][a]) for i, a in CELLS)
SEVERAL = sorted((i, a, e, str(int(e in SETS[i][a]))) for i, a in CELLS for e in EMOTIONS)

# What a column holds, from the item, the annotator and the emotion of its row.
FILL = {
    "id": lambda i, a, e: 101 + i,
    "text": lambda i, a, e: TEXTS[i],
    "word": lambda i, a, e: TEXTS[i].split()[-1],
    "who": lambda i, a, e: PEOPLE[a],
    "number": lambda i, a, e: a + 1,
    "label": lambda i, a, e: LABELS[i][a],
    "emotion": lambda i, a, e: e,
    "tick": lambda i, a, e: int(e in SETS[i][a]),
    "row": lambda i, a, e: 500 + (i * 3 + a) * 3 + EMOTIONS.index(e),
    "half": lambda i, a, e: 1 + i // 2,
    "restart": lambda i, a, e: 1 + i % 2,
    "topic": lambda i, a, e: ["sport", "pets"][i % 2],
    "author": lambda i, a, e: f"u{i % 3}",
    "likes": lambda i, a, e: 17 * i + 3,
    "trait": lambda i, a, e: ["north", "south"][a % 2],
    "noise": lambda i, a, e: 1200 + 37 * i + 11 * a,
    "gold": lambda i, a, e: LABELS[i][0],
    "blank": lambda i, a, e: "",
    "list": lambda i, a, e: str(SETS[i][a]),
    **{mark: lambda i, a, e, m=mark: m.join(SETS[i][a]) for mark in "#|;"},
    "commas": lambda i, a, e: ", ".join(SETS[i][a]),
    **{name: lambda i, a, e, n=name: int(n in SETS[i][a]) for name in EMOTIONS},
    **{f"{n}?": lambda i, a, e, n=n: n in SETS[i][a] for n in EMOTIONS},
    **{f"{n}x": lambda i, a, e, n=n: "x" * (n in SETS[i][a]) for n in EMOTIONS},
    **{f"label{n}": lambda i, a, e, n=n: LABELS[i][n] for n in range(3)},
    **{f"who{n}": lambda i, a, e, n=n: f"W{(i + n) % 4}" for n in range(3)},
    **{f"set{n}": lambda i, a, e, n=n: "; ".join(SETS[i][n]) for n in range(3)},
    **{f"tick{n}": lambda i, a, e, n=n: int(e in SETS[i][n]) for n in range(3)},
}


def sheet(columns, annotators=range(3)):
    """CSV from “header=filling,…”, with a row for each combination that the fillings need."""
    pairs = [(c.split("=")[0], c.split("=")[-1]) for c in columns.split(",")]
    kinds = {kind for _, kind in pairs}
    annotators = [0] if kinds & {"label0", "set0", "tick0"} else annotators
    emotions = EMOTIONS if "emotion" in kinds else EMOTIONS[:1]
    rows = [
        [FILL[kind](i, a, e) for _, kind in pairs]
        for i in range(4)
        for a in annotators
        for e in emotions
    ]
    return written([[name for name, _ in pairs], *rows])


def written(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode()


def answers(ratings):
    """The ratings, with items and annotators by position."""
    said = [ratings.item, ratings.annotator]
    said += [ratings.questions[ratings.question]] * ratings.multi_label
    return sorted(zip(*said, ratings.labels[ratings.answer], strict=True))


def read(*files, **roles):
    return read_ratings(read_table(list(files), plain_text=False), **roles)


def check(tmp_path, expected, *files):
    """Through our reader, through the command and, for one CSV, through pandas."""
    assert answers(read(*files)) == expected
    if len(files) == 1 and files[0].name.endswith(".csv"):
        assert answers(read_ratings(pd.read_csv(io.BytesIO(files[0].data)))) == expected
    for file in files:
        (tmp_path / file.name).write_bytes(file.data)
    run("vote", *(tmp_path / file.name for file in files), "--out", tmp_path / "out")
    if expected is ONE_LABEL:
        gold = read_table(tmp_path / "out/labels.csv")["label"]
        assert gold.tolist() == ["joy", "sad", "", "sad"]
    else:
        gold = pd.read_csv(tmp_path / "out/gold.csv")[EMOTIONS]
        assert gold.to_numpy().tolist() == [[0, 1, 1], [0, 0, 1], [1, 0, 1], [0, 0, 0]]


THREE = "Ana=label0,Ben=label1,Cleo=label2"
TICKS = "anger,joy,sad"


@pytest.mark.parametrize(
    "columns",
    [
        "item=id,annotator=who,label",
        "task=id,worker=who,label",
        "Subject=id,Rater=number,Rating=label",
        "subject=who,stimulus=word,response=label",
        "word,coder=who,feeling=label",
        "=row,word,coder=who,code=label",
        "Text ID=id,Coder Name=who,Emotion=label,Comment=blank",
        "id=row,text,annotator=who,emotion=label,confidence=noise",
        "tweet_id=id,user_id=author,text,annotator_id=who,label",
        "project_id=half,text_id=id,username=who,label",
        "batch_id=half,text,annotator=who,label",
        "doc_id=half,sentence_id=restart,rater=who,label",
        "session_id=number,item_id=id,participant=who,answer=label,rt=noise",
        "id,text,worker_id=who,worker_region=trait,worker_group=trait,emotion=label",
        "id,text,name=who,topic,likes,emotion=label",
        "id,text,email=who,category=topic,sentiment=label,gold_label=gold",
        "id,text,annotated_by=who,emotion=label,time_spent=noise",
        "_unit_id=id,_id=row,_worker_id=who,_country=trait,which_emotion=label,text",
        "Satz=text,Bewerterin=who,Bewertung=label",
        "id,text,label",
        "word,label",
        "id=row,text,emotion=label",
        "response=text,rater=who,code=label",
        "question=text,answer=text,rater=who,label",
        "rater=who,label,filename=word",
        "rater=who,topic,headline=word,label",
        "item=id,rater=who,label,label_id=number",
        "item=id,rater=who,annotator_label=label,label=gold",
        "item=id,rater=who,emotion=label,label=gold",
        "conversation_id=half,turn=restart,rater=who,label",
        "id,text,Ann=label0,Joy=label1,Sid=label2",
        "id,text,label=label0,label=label1,label=label2",
        "id,text,label=gold,label1=label0,label2=label1,label3=label2",
        f"id,text,topic,genre=topic,start=half,end=half,{THREE},Ground Truth=gold",
        "id,Al label=label0,Al conf=half,Bo label=label1,Bo conf=half,Cy label=label2",
        THREE,
        f"id,text,{THREE}",
        f"word,{THREE}",
        f"file=word,{THREE}",
        f"id,text,topic,likes,{THREE},final=gold,notes=blank",
        f"id,text,label=gold,{THREE}",
        f"id,text,emotion=gold,{THREE}",
        f"tweet_id=id,user=author,tweet=text,{THREE},majority label=gold",
        "text,A=label0,B=label1,C=label2",
        "id,rater1=label0,rater2=label1,rater3=label2,gold",
        "id,text,label_ana=label0,label_ben=label1,label_cleo=label2",
        "id,text,emotion_1=label0,emotion_2=label1,emotion_3=label2",
        "id,worker_1=who0,label_1=label0,worker_2=who1,label_2=label1,worker_3=who2,label_3=label2",
        "id,coder 1=label0,coder 1 notes=topic,coder 2=label1,coder 2 notes=topic,coder 3=label2",
    ],
)
def test_one_label_per_rating(columns, tmp_path):
    check(tmp_path, ONE_LABEL, File("ratings.csv", sheet(columns)))


@pytest.mark.parametrize(
    "columns",
    [
        f"tex_id=id,text_content=text,anno_id=number,{TICKS}",
        f"text,id,author,subreddit=topic,link_id=half,created_utc=likes,rater_id=number,{TICKS}",
        f"id,text,annotator=who,score=likes,elapsed=noise,{TICKS}",
        f"id,{TICKS}",
        "id,annotator=who,anger=anger?,joy=joy?,sad=sad?",
        "id,annotator=who,anger=angerx,joy=joyx,sad=sadx",
        "=row,text,emotion,annotator_1=tick0,annotator_2=tick1,annotator_3=tick2,majority_vote=tick0",
        "id=row,text,emotion,Annotator-1=tick0,Annotator-2=tick1,Annotator-3=tick2",
        "text_id=id,text,emotion,Ana=tick0,Ben=tick1,Cleo=tick2",
        "text_id=id,label=emotion,Ana=tick0,Ben=tick1,Cleo=tick2",
        "item=id,annotator=who,question=emotion,answer=tick",
        "item=id,annotator=who,emotion,present=tick",
        "item=id,annotator=who,label=emotion,value=tick",
        *(f"item=id,annotator=who,labels={how}" for how in ["#", "|", ";", "commas", "list"]),
        "id,text,Ana=set0,Ben=set1,Cleo=set2",
    ],
)
def test_several_emotions_per_rating(columns, tmp_path):
    check(tmp_path, SEVERAL, File("ratings.csv", sheet(columns)))


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ("id,text,label", ONE_LABEL),
        ("text,user=author,emotion=label", ONE_LABEL),
        ("label", ONE_LABEL),
        (f"id,text,{TICKS}", SEVERAL),
        ("id,text,label=#,Comments=blank", SEVERAL),  # doccano
        ("id=row,text,label,Comments=blank", ONE_LABEL),  # doccano, with a project for each
    ],
)
def test_a_file_per_annotator(columns, expected, tmp_path):
    files = [File(f"{name}.csv", sheet(columns, [a])) for a, name in enumerate(PEOPLE)]
    check(tmp_path, expected, *files)
    assert list(read(*files).annotators) == PEOPLE


def test_files_that_share_few_items_are_still_annotators():
    rows = {"Ana": range(20), "Ben": range(19, 40)}
    files = [
        File(f"{n}.csv", written([["id", "label"], *([i, "joy"] for i in rows[n])])) for n in rows
    ]
    assert list(read(*files).annotators) == ["Ana", "Ben"]


def test_files_that_are_batches_are_not_annotators(tmp_path):
    header, *rows = sheet(f"id=restart,text,{THREE}").splitlines()
    files = [File(f"{n}.csv", b"\n".join([header, *rows[n : n + 2]])) for n in (0, 2)]
    check(tmp_path, ONE_LABEL, *files)


@pytest.mark.parametrize("expected", [ONE_LABEL, SEVERAL])
def test_doccano_zip_of_json_lines(expected, tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for a, name in enumerate(PEOPLE):
            chosen = [SETS[i][a] if expected is SEVERAL else [LABELS[i][a]] for i in range(4)]
            records = [
                {"id": i, "text": text, "label": labels, "Comments": []}
                for i, (text, labels) in enumerate(
                    zip([*TEXTS, "Unread"], [*chosen, []], strict=True)
                )
            ]
            archive.writestr(f"{name}.jsonl", "\n".join(map(json.dumps, records)))
    check(tmp_path, expected, File("export.zip", packed.getvalue()))


def studio_json(chosen, users):
    def annotation(user, choices, cancelled=False):
        result = [{"from_name": "emotion", "type": "choices", "value": {"choices": choices}}]
        return {"completed_by": user, "result": result, "was_cancelled": cancelled}

    tasks = [
        {
            "id": i + 1,
            "data": {"text": TEXTS[i], "topic": "pets"},
            "annotations": [annotation(user, chosen(i, a)) for a, user in users.items()]
            + [annotation(9, ["joy"], cancelled=True)],
        }
        for i in range(4)
    ]
    return json.dumps(tasks).encode()


@pytest.mark.parametrize("expected", [ONE_LABEL, SEVERAL])
def test_label_studio(expected, tmp_path):
    def chosen(i, a):
        return SETS[i][a] if expected is SEVERAL else [LABELS[i][a]]

    def cell(labels):
        return json.dumps({"choices": labels}) if len(labels) > 1 else labels[0]

    check(tmp_path, expected, File("export.json", studio_json(chosen, {0: 1, 1: 2, 2: 3})))
    apart = [File(f"{name}.json", studio_json(chosen, {a: 1})) for a, name in enumerate(PEOPLE)]
    check(tmp_path, expected, *apart)
    header = ["annotation_id", "annotator", "emotion", "id", "lead_time", "likes", "text"]
    rows = [[3 * i + a, a + 1, cell(chosen(i, a)), i, 2.5, 17 * i, TEXTS[i]] for i, a in CELLS]
    unlabelled = ["", "", "", 9, "", 4, "Unread"]
    check(tmp_path, expected, File("export.csv", written([header, *rows, unlabelled])))


@pytest.mark.parametrize(
    ("names", "cells", "expected"),
    [
        (["emotion.label", "comments"], lambda i, a: [LABELS[i][a], "ok" * a], ONE_LABEL),
        (["emotions"], lambda i, a: ["|".join(SETS[i][a])], SEVERAL),
        ([f"{e}.on" for e in EMOTIONS], lambda i, a: [e in SETS[i][a] for e in EMOTIONS], SEVERAL),
        ([f"q.{e}" for e in EMOTIONS], lambda i, a: [e in SETS[i][a] for e in EMOTIONS], SEVERAL),
        (["taskAnswers"], lambda i, a: [json.dumps([{"q": {"label": LABELS[i][a]}}])], ONE_LABEL),
    ],
)
def test_mturk_with_short_rows_and_rejected_work(names, cells, expected, tmp_path):
    header = ["HITId", "Title", "AssignmentId", "WorkerId", "AssignmentStatus", "Input.text"]
    header += [*(f"Answer.{name}" for name in names), "Approve", "Reject"]
    rows = [
        [f"H{i}", "Rate", f"A{i}{a}", f"W{a}", "Approved", TEXTS[i], *cells(i, a)] for i, a in CELLS
    ]
    rejected = ["H0", "Rate", "A9", "W9", "Rejected", TEXTS[0], *cells(1, 1)]
    file = File("Batch_1_batch_results.csv", written([header, *rows, rejected]))
    check(tmp_path, expected, file)
    assert "Left out rejected assignments: 1." in read(file).notes


@pytest.mark.parametrize(
    "columns", ["id,rater=who,label", f"id,rater=who,{TICKS}", "id,rater=who,label=joy", "id,label"]
)
def test_the_long_table_reads_back(columns):
    first = read(File("a.csv", sheet(columns)))
    again = read(File("ratings.csv", csv_bytes(first.table)))
    pd.testing.assert_frame_equal(again.table, first.table)
    assert again.multi_label == first.multi_label


@pytest.mark.parametrize("rule", ["majority", "dawid-skene"])
def test_votes_read_back(rule):
    result = vote(read_table(File("a.csv", sheet(f"id,text,rater=who,{TICKS}"))), rule=rule)
    assert answers(read(File("votes.csv", csv_bytes(result.votes)))) == SEVERAL


def test_a_long_file_sorted_by_annotator_keeps_equal_texts_apart():
    one = pd.DataFrame({"id": range(25_000), "text": "so be it", "label": "joy"})
    ratings = read_ratings(pd.concat([one.assign(annotator=name) for name in PEOPLE]))
    assert (len(ratings.items), len(ratings)) == (25_000, 75_000)


def test_scales_without_an_annotator_are_questions():
    frame = pd.DataFrame({"id": list("aabb"), "V": [1, 2, 4, 4], "A": [3, 3, 2, 1], "D": 3})
    ratings = read_ratings(frame)
    assert (list(ratings.questions), ratings.anonymous) == (["V", "A", "D"], True)


@pytest.mark.parametrize(
    "data",
    [
        b"A,B,C\n1,2,2\n2,2,3\n5,4,4",
        b"A,B,C\n10.5,11.2,9.9\n20.1,22.4,19.3\n15.5,14.1,16.8",
        b"patient,A,B,C\n1,1,2,2\n2,2,2,3\n3,5,4,4",
        b"id,A,B,C,length\n1,10,10,14,900\n2,55,61,50,1400\n3,80,80,71,700",
    ],
)
def test_numbers_in_a_column_per_annotator(data):
    ratings = read(File("a.csv", data))
    assert (list(ratings.annotators), len(ratings)) == (["A", "B", "C"], 9)


def test_unused_columns_are_named():
    notes = read(File("a.csv", sheet(f"id,topic,{THREE},final=gold"))).notes
    assert notes == ("Columns that were not used: “topic”, “final”.",)


def test_a_guess_can_be_corrected():
    file = File("a.csv", sheet("x=label,y=who,z=id"))
    assert answers(read(file, item="Z", annotator="y", label="x")) == ONE_LABEL


def test_several_rows_can_make_one_set():
    rows = [[i, PEOPLE[a], emotion] for i, a in CELLS for emotion in SETS[i][a]]
    file = File("a.csv", written([["item", "annotator", "label"], *rows]))
    assert answers(read(file, separator="rows")) == SEVERAL


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"id,joy_1,sad_1,joy_2,sad_2\n1,0,1,0,1\n2,1,1,0,0", "one question at a time"),
        (b"id,ana_joy,ana_sad,ben_joy,ben_sad\n1,0,1,0,1\n2,1,1,0,0", "one question at a time"),
        (b"rater,q1,q2,q3\nAna,1,2,3\nBen,1,2,2\nCleo,2,2,2", "names the rated item"),
        (b"id,text\n1,so be it\n2,not at all", "which columns hold the answers"),
        (b"id,rater,joy,sad\n1,a,0,1\n1,b,o,1", "“o”"),
    ],
)
def test_what_cannot_be_read_is_refused(data, message):
    with pytest.raises(EmodynError, match=message):
        read(File("a.csv", data))
