import numpy as np
import pandas as pd
import pytest

from emodyn_core.classifiers.examples import learnable, read_examples
from emodyn_core.errors import EmodynError
from tests.classifiers.made_up import posts


def read(frame, label=None):
    return read_examples(frame, None, label, None)


def test_folds_are_stratified_and_follow_the_seed():
    frame = posts(203, shares=[0.7, 0.2, 0.1])
    table = pd.crosstab(read(frame).folds(0), frame["label"])
    assert len(table) == 5
    assert (table.max() - table.min()).max() <= 1
    assert (read(frame).folds(0) == read(frame).folds(0)).all()
    assert (read(frame).folds(0) != read(frame).folds(1)).any()


def test_duplicates_share_a_fold_whatever_their_case_and_links():
    frame = posts(50)
    copies = frame.assign(text="@someone " + frame["text"].str.upper() + "!! https://example.org")
    examples = read(pd.concat([frame, copies]))
    assert examples.groups.tolist() == [*range(50)] * 2
    assert (examples.folds(0)[:50] == examples.folds(0)[50:]).all()


def test_speakers_and_those_who_repeat_them_share_a_fold():
    frame = posts(200).assign(speaker=[f"s{i % 40}" for i in range(200)])
    frame.loc[:9, "text"] = frame["text"][10:20].to_numpy()
    frame["fold"] = read(frame).folds(0)
    assert frame["fold"].nunique() == 5
    for column in ("speaker", "text"):
        assert (frame.groupby(column)["fold"].nunique() == 1).all()


def test_folds_stay_stratified_when_speakers_differ_in_size_and_mix():
    speakers = np.random.default_rng(0).geometric(0.04, 1000)
    frame = posts(1000, shares=[0.7, 0.2, 0.1]).assign(speaker=speakers)
    shares = pd.crosstab(read(frame).folds(0), frame["label"], normalize="columns")
    np.testing.assert_allclose(shares, 0.2, atol=0.02)


def test_several_labels_in_a_cell_equal_a_column_each():
    cells = pd.DataFrame({"text": list("wxyz"), "label": ["joy#fear", "Joy", "", "fear"]})
    columns = cells[["text"]].assign(fear=[1, 0, 0, 1], joy=[True, True, False, False])
    for examples in map(read, (cells, columns)):
        assert (examples.classes, examples.multi_label) == (["fear", "joy"], True)
        assert examples.truth.tolist() == [[1, 1], [0, 1], [0, 0], [1, 0]]


def test_blank_rows_and_rare_classes_are_left_out_with_a_note():
    frame = posts(60)
    frame.loc[0, "text"], frame.loc[1, "label"], frame.loc[2, "label"] = " ", "", "awe"
    examples = learnable(read(frame))
    assert (len(examples), examples.classes) == (57, ["anger", "happy", "sad"])
    assert examples.notes[0].endswith(": 2.")
    assert "“awe”" in examples.notes[1]


def test_a_column_of_words_is_refused_among_several():
    with pytest.raises(EmodynError, match="each holds 0 or 1"):
        read(posts(10).assign(joy=1), ["joy", "label"])
