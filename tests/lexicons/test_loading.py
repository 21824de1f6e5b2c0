"""The words and scores are made up. Only the layouts are the makers'."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest

from emodyn_core import EmodynError, load_lexicon
from emodyn_core.lexicons import catalogue
from emodyn_core.lexicons.lexicon import Scale
from emodyn_core.lexicons.loading import languages_in
from emodyn_core.lexicons.options import resolve_lexicon
from emodyn_core.tables import File
from tests.dynamics.samples import lexicon_of

EMOTIONS = ["anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust"]
VAD_1 = "glad\t0.900\t0.600\t0.700\nnull\t0.300\t0.200\t0.100\n"
BIPOLAR = "glad\t0.800\t0.200\t0.400\nnull\t-0.400\t-0.600\t-0.800\n"
GERMAN = (
    "English Word\tValence\tArousal\tDominance\tGerman Word\n"
    "glad\t0.9\t0.6\t0.7\tfröhlich\nnull\t0.3\t0.2\t0.1\tNull\nzap\t0.5\t0.5\t0.5\tNO TRANSLATION\n"
)
EMOLEX = "".join(
    f"{word}\t{emotion}\t{int(word == 'glad' and emotion in ('joy', 'positive'))}\n"
    for word in ("glad", "null")
    for emotion in [*EMOTIONS, "negative", "positive"]
)
INTENSITY = "".join(f"null\t{e}\t0.300\n" for e in EMOTIONS) + "glad\tjoy\t0.900\n"
WARRINER = ",Word,V.Mean.Sum,V.SD.Sum,A.Mean.Sum,D.Mean.Sum\n1,glad,4.5,1,4,4\n2,null,3,1,2,2\n"
GLASGOW = (
    "Words,Length,AROU,,,VAL,,,DOM,,\n,,M,SD,N,M,SD,N,M,SD,N\nglad,4,5,1,30,8.1,1,30,6,1,30\n"
    "bank (river),4,3,1,30,6,1,30,5,1,30\nnull,4,2,1,30,3.5,1,30,4,1,30\n"
)
# File name, content: recognised name, dimension, scores of “glad” and “null”, scale.
FORMATS = [
    ("NRC-VAD-Lexicon.txt", VAD_1, "NRC VAD v1", "valence", [0.9, 0.3], "0 to 1"),
    (
        "NRC-VAD-Lexicon.txt",
        "Word\tValence\tArousal\tDominance\n" + VAD_1,
        *("NRC VAD v1", "dominance", [0.7, 0.1], "0 to 1"),
    ),
    (
        "NRC-VAD-Lexicon-v2.1.txt",
        "term\tvalence\tarousal\tdominance\n" + BIPOLAR,
        *("NRC VAD v2.1", "valence", [0.8, -0.4], "-1 to 1"),
    ),
    (
        "NRC-Emotion-Lexicon-Wordlevel-v0.92.txt",
        "\n" + EMOLEX,
        "NRC EmoLex",
        "joy",
        [1, 0],
        "0 or 1",
    ),
    ("intensity.txt", INTENSITY, "NRC Emotion Intensity", "joy", [0.9, 0.3], "0 to 1"),
    (
        "intensity.txt",
        "word\temotion\temotion-intensity-score\n" + INTENSITY,
        *("NRC Emotion Intensity", "joy", [0.9, 0.3], "0 to 1"),
    ),
    ("ratings.csv", WARRINER, "Warriner", "valence", [4.5, 3], "1 to 9"),
    ("norms.csv", GLASGOW, "Glasgow Norms", "valence", [8.1, 3.5], "1 to 9"),
    ("own.csv", "word,val\nglad,2\nnull,-3\n", "own", "val", [2, -3], "-4 to 4"),
    ("own.csv", "id;Word;Calm\n1;glad;6,5\n2;null;2\n", "own", "calm", [6.5, 2], "1 to 7"),
    ("own.csv", "glad,80\nnull,5\n", "own", "score", [80, 5], "0 to 100"),
    ("own.txt", "glad\nnull\n", "own", "score", [1, 1], "0 or 1"),
    ("own.csv", "word\nglad\nnull\n", "own", "score", [1, 1], "0 or 1"),
]


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return File("lexicon.zip", data.getvalue())


def scores_of(lexicon, dimension="valence"):
    return dict(zip(lexicon.entries.to_pylist(), lexicon.scores[dimension], strict=True))


NRC_ZIP = zipped(
    {
        "NRC-VAD-Lexicon/BipolarScale/NRC-VAD-Lexicon.txt": BIPOLAR,
        "NRC-VAD-Lexicon/ListOfLanguages-For-Which-Lexicon-Availabale.txt": "German",
        "NRC-VAD-Lexicon/NRC-VAD-Lexicon-ForVariousLanguages.txt": GERMAN,
        "NRC-VAD-Lexicon/NRC-VAD-Lexicon.txt": VAD_1,
        "NRC-VAD-Lexicon/OneFilePerDimension/valence-NRC-VAD-Lexicon.txt": "glad\t0.9\n",
        "NRC-VAD-Lexicon/OneFilePerLanguage/Chinese-Simplified-NRC-VAD-Lexicon.txt": GERMAN,
        "NRC-VAD-Lexicon/OneFilePerLanguage/German-NRC-VAD-Lexicon.txt": GERMAN,
        "NRC-VAD-Lexicon/Paper.pdf": "%PDF-",
        "__MACOSX/NRC-VAD-Lexicon/._NRC-VAD-Lexicon.txt": "\0",
    }
)


@pytest.mark.parametrize("in_zip", [False, True])
@pytest.mark.parametrize("layout", FORMATS, ids=[layout[2] for layout in FORMATS])
def test_formats(layout, in_zip):
    file, content, name, dimension, scores, scale = layout
    archive = zipped({f"folder/{file}": content, "folder/README.txt": "Cite us."})
    lexicon = load_lexicon(archive) if in_zip else lexicon_of(content, file)
    assert scores_of(lexicon, dimension) == dict(zip(["glad", "null"], scores, strict=True))
    assert (lexicon.name, str(lexicon.scales[dimension])) == (name, scale)


def test_the_main_file_of_nrcs_zip_is_chosen():
    assert scores_of(load_lexicon(NRC_ZIP)) == {"glad": 0.9, "null": 0.3}


def test_translations():
    assert languages_in(NRC_ZIP) == ["Chinese-Simplified", "German"]
    assert scores_of(load_lexicon(NRC_ZIP, language="german")) == {"fröhlich": 0.9, "null": 0.3}
    with pytest.raises(EmodynError, match=r"It offers .*German"):
        load_lexicon(NRC_ZIP, language="Elvish")


def test_words_that_look_like_values_stay_words():
    lexicon = lexicon_of("null,1\nnan,2\nTRUE,3\nFALSE,4\nNA,5\n")
    assert scores_of(lexicon, "score") == {"null": 1, "nan": 2, "true": 3, "false": 4, "na": 5}


def test_the_lower_case_entry_wins_else_the_first():
    lexicon = lexicon_of("word,valence\nAIDS,1\naids,5\nPope,6\nPOPE,7\n")
    assert scores_of(lexicon) == {"aids": 5, "pope": 6}
    assert "“aids”, “pope”" in lexicon.notes[0]


def test_a_words_emotions_stay_together_however_it_is_cased_or_padded():
    lexicon = lexicon_of("MAD,anger,0.2\nmad,anger,0.7\n Mad ,fear,0.3\n")
    assert [scores_of(lexicon, name) for name in ("anger", "fear")] == [{"mad": 0.7}, {"mad": 0.3}]


@pytest.mark.parametrize("dimension", ["valence", "anger"])
def test_an_unnamed_column_answers_to_valence_or_its_files_name(dimension):
    lexicon, chosen = resolve_lexicon(File("anger.csv", b"word,val\nmad,0.9\n"), dimension)
    assert scores_of(lexicon, *chosen) == {"mad": 0.9}


@pytest.mark.parametrize(
    "ends", [(0, 1), (-1, 1), (1, 5), (1, 7), (1, 9), (-4, 4), (-5, 5), (0, 100)]
)
def test_the_first_usual_scale_that_fits_is_taken(ends):
    assert Scale.guess(np.array([ends[0] + 0.1, np.nan, ends[1] - 0.1])) == Scale(*ends)


def test_an_unusual_scale_is_the_scores_range():
    assert Scale.guess(np.array([-7.0, 30])) == Scale(-7, 30)


def test_the_limits_of_low_and_high_are_included():
    kept = Scale(1, 9).in_part(np.array([3.64, 3.65, 6.35, 6.36]), "polar")
    assert kept.tolist() == [True, False, False, True]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("", "empty"),
        ("word,valence\n", "no words"),
        ("glad,#DIV/0!,2,3\nsad,1,2,3\nodd,2,2,2\n", "“glad” is “#DIV/0!”"),
        ("word,valence\nglad,8\nsad,2\nodd,high\n", "“odd” is “high”"),
        ("word,valence\nglad,\nsad,\n", "lexicon|no word"),
        ("who,text\nann,hello there\nbob,good day\n", "does not look like a lexicon"),
    ],
)
def test_an_unusable_file_is_explained(content, named):
    with pytest.raises(EmodynError, match=named):
        lexicon_of(content)


def test_vader_is_the_default():
    lexicon = load_lexicon()
    assert (scores_of(lexicon)["good"], lexicon.scales["valence"]) == (1.9, Scale(-4, 4))


def test_the_starter_is_large_enough_and_credited_to_a_model():
    starter = load_lexicon("starter")
    assert round(len(starter), -2) == 2700
    assert len(starter.dimensions) == 9
    assert not np.isnan([*starter.scores.values()]).any()
    assert "model-labelled" in starter.name


def test_the_starters_stated_correlations_are_the_measured_ones(reference):
    path = reference / "dynamics" / "Ratings_Warriner_et_al.csv"
    norms = pd.read_csv(path, keep_default_na=False, usecols=range(10))
    norms = norms.sort_values("Word", key=lambda word: ~word.str.islower(), kind="stable")
    norms = norms.assign(Word=norms["Word"].str.lower()).drop_duplicates("Word").set_index("Word")
    starter = load_lexicon("starter")
    both = pd.DataFrame(starter.scores, starter.entries.to_pylist()).join(norms, how="inner")
    measured = {
        name: round(both[name].corr(both[f"{name[0].upper()}.Mean.Sum"]), 2)
        for name in ("valence", "arousal", "dominance")
    }
    assert (measured, len(both)) == (catalogue.STARTER_CORRELATIONS, catalogue.STARTER_SHARED_WORDS)


@pytest.mark.parametrize("negative", ["−0.5", "–0.5", "(0.5)", "0.5-"])
def test_mostly_negative_scores_as_spreadsheets_write_them(negative):
    lexicon = lexicon_of(f"word,valence\nbad,{negative}\nsad,{negative}\nglad,0.9\n")
    assert lexicon.scores["valence"].tolist() == [-0.5, -0.5, 0.9]
