import re
from pathlib import Path

import pytest

from emodyn_core.tables import File
from emodyn_core.text.stopwords import BUILT_IN, load_stopwords


def test_the_default_list_keeps_emotion_words():
    assert not {"good", "proud", "cry", "well", "alone", "like"} & set(BUILT_IN["default"])


@pytest.mark.parametrize("name", ["default", "german"])
def test_the_manual_prints_the_list(name):
    manual = (Path(__file__).parents[2] / "docs" / "dynamics.md").read_text(encoding="utf-8")
    printed = re.search(rf"`{name}`:\n\n```text\n(.*?)```", manual, re.DOTALL)[1]
    assert tuple(printed.split()) == BUILT_IN[name]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_read_as_windows_saves_it(encoding):
    file = File("stop.txt", 'Be\r\n\r\n"have", für\r\nbe'.encode(encoding))
    assert load_stopwords(file) == ("be", "have", "für")
