import pandas as pd
import pytest
import yaml

from emodyn_core.dynamics.ted import KEYS
from tests.cli.running import refusal, run

FILES = ["overall_speaker_info", "displacement_info", "narrative_info", "utterance_info"]
HEADER = "city,user,at,id,text\n"
ANN = "".join(f"Rome,ann,{20 + i},a{i},{'good' if i < 6 else 'bad'} okay be\n" for i in range(12))
OTHERS = "Oslo,bob,1,b0,good bad good bad\nOslo,cy,2,c0,good\nOslo,cy,3,c1,\n"
CONFIG = {
    "iden": 2020,
    "data_path": "data",
    "lex_path": "lexicon.csv",
    "stopword_path": "stop.txt",
    "save_dir": "saved",
    "textCol": "text",
    "timeCol": "at",
    "textIdCol": "id",
    "idCol": ["city", "user"],
    "emoCols": ["valence"],
    "filter": False,
    "stopwords": True,
    "level": 0.68,
    "rollingWindow": 2,
    "disp_length_min": 1,
    "min_tokens": 3,
    "min_turns": 1,
    "hb_type": "SPK100",
    "compress": False,
}


@pytest.fixture
def config(tmp_path):
    """Writes a config with some keys changed. None leaves a key out."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "one.csv").write_text(HEADER + ANN)
    (tmp_path / "data" / "two.csv").write_text(HEADER + OTHERS)
    (tmp_path / "stop.txt").write_text("be\n")
    (tmp_path / "lexicon.csv").write_text(
        "word,valence,Arousal\ngood,0.8,0.3\nbad,-0.8,0.9\nokay,0,0.1\nbe,0.5,0.2\n"
    )

    def write(**changes):
        settings = {key: value for key, value in (CONFIG | changes).items() if value is not None}
        (tmp_path / "config.yaml").write_text(yaml.safe_dump(settings))
        return tmp_path / "config.yaml"

    return write


@pytest.fixture
def table(config, tmp_path):
    def read(name, **changes):
        run("ued", "--config", config(**changes))
        return pd.read_csv(tmp_path / "saved" / "valence" / f"{name}.csv")

    return read


def test_the_files_equal_the_librarys_apart_from_its_counts(reference, tmp_path):
    theirs = reference / "dynamics" / "expected" / "ted_library"
    run("ued", "--config", theirs / "config.yaml", "--out", tmp_path)
    expected = {name: pd.read_csv(next(theirs.glob(f"{name}.csv*"))) for name in FILES}
    steps, overall = expected["narrative_info"], expected["overall_speaker_info"]
    for prefix, sides in [("", ["LOW", "HIGH"]), ("low_", ["LOW"]), ("high_", ["HIGH"])]:
        away = steps[steps["speaker_emo_state_position"].isin(sides)]
        counts = away.groupby("speaker_id")["speaker_emo_displacement_number"].nunique()
        overall[f"emo_number_{prefix}displacements"] = overall["speaker_id"].map(counts)
    for name, frame in expected.items():
        ours = pd.read_csv(tmp_path / "valence" / f"{name}.csv")
        pd.testing.assert_frame_equal(ours, frame, check_dtype=False, atol=1e-7, rtol=0)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, {"Oslo-bob": 4, "Rome-ann": 24}),
        ({"idCol": "user"}, {"ann": 24, "bob": 4}),
        ({"data_path": "data/one.csv"}, {"Rome-ann": 24}),
        ({"data_path": "data\\one.csv"}, {"Rome-ann": 24}),
        ({"stopwords": False}, {"Oslo-bob": 4, "Rome-ann": 36}),
        ({"stopwords": False, "stopword_path": "absent.txt"}, {"Oslo-bob": 4, "Rome-ann": 36}),
        ({"filter": True}, {"Oslo-bob": 4, "Rome-ann": 12}),
        ({"min_tokens": 5}, {"Rome-ann": 24}),
        ({"min_turns": 12}, {"Rome-ann": 24}),
        ({"min_turns": 13}, {}),
        ({"min_tokens": 99}, {}),
        ({"min_tokens": False, "min_turns": False}, {"Oslo-bob": 4, "Rome-ann": 24}),
    ],
)
def test_keys_decide_who_and_what_is_counted(table, changes, words):
    overall = table("overall_speaker_info", **changes)
    assert overall[["speaker_id", "number_emo_words"]].to_numpy().tolist() == [
        *map(list, words.items())
    ]


def test_a_speaker_with_too_few_turns_is_in_no_table_and_is_reported(table, tmp_path):
    for name in FILES:
        assert set(table(name, min_turns=2)["speaker_id"]) == {"Rome-ann"}
    excluded = pd.read_csv(tmp_path / "saved" / "excluded.csv").set_index("user")["reason"]
    assert "Too few turns" in excluded["bob"]
    assert "Too few scored words" in excluded["cy"]
    assert pd.read_csv(tmp_path / "saved" / "set_aside.csv")["row"].tolist() == [14]


def test_spk10_takes_the_home_base_from_the_first_turns(table):
    steps = table("narrative_info", hb_type="SPK10", min_turns=2)
    assert steps["speaker_emo_state_position"].tolist() == ["HOME"] * 11 + ["LOW"] * 12


@pytest.mark.parametrize(("column", "ids"), [("id", ["b0", "a0"]), (None, [0, 2]), ("x", [0, 2])])
def test_utterances_go_by_their_id_or_their_turn(table, column, ids):
    utterances = table("utterance_info", textIdCol=column).head(2)
    assert utterances["global_utterance_index"].tolist() == ids
    assert utterances["Turn"].tolist() == [0, 2]


def test_each_dimension_gets_a_folder_of_compressed_files(config, tmp_path):
    out = tmp_path / "elsewhere"
    run("ued", "--config", config(emoCols=["valence", "Arousal"], compress=True), "--out", out)
    assert not (tmp_path / "saved").exists()
    for dimension, mean in [("valence", 0), ("Arousal", 0.6)]:
        assert {p.name for p in (out / dimension).iterdir()} == {f"{n}.csv.gz" for n in FILES}
        bob = pd.read_csv(out / dimension / "overall_speaker_info.csv.gz").iloc[0]
        assert (bob["emotion"], bob["emo_mean"]) == (dimension, pytest.approx(mean))


def test_a_misspelt_key_and_its_default_are_reported(config):
    output = run("ued", "--config", config(level=None, levl=0.9))
    assert "“levl”" in output
    assert "“level: 0.68”" in output


@pytest.mark.parametrize(
    "key", ["data_path", "lex_path", "stopword_path", "textCol", "timeCol", "idCol", "emoCols"]
)
def test_a_missing_key_is_named(config, tmp_path, key):
    assert f"“{key}”" in refusal("ued", "--config", config(**{key: None}), out=tmp_path / "out")


@pytest.mark.parametrize("key", KEYS)
def test_a_wrongly_typed_key_is_named(config, tmp_path, key):
    assert f"“{key}”" in refusal("ued", "--config", config(**{key: [{}]}), out=tmp_path / "out")


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"hb_type": "SPK50"}, "SPK100"),
        ({"min_turns": True}, "min_turns"),
        ({"filter": "false"}, "true or false"),
        ({"emoCols": ["joy"]}, "joy"),
        ({"idCol": []}, "idCol"),
        ({"lex_path": "absent.csv"}, "absent.csv"),
    ],
)
def test_a_wrong_value_is_named(config, tmp_path, changes, named):
    assert named in refusal("ued", "--config", config(**changes), out=tmp_path / "out")


def test_results_may_not_land_among_the_data(config, tmp_path):
    assert "inside" in refusal("ued", "--config", config(), out=tmp_path / "data" / "out")
