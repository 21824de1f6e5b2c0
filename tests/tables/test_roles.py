import pandas as pd
import pytest

from emodyn_core.tables import Roles, guess_roles

TEXTS = ["What a fine day", "It is not", "Oh but it is", "Have it your way"]


def guess(**columns):
    return guess_roles(pd.DataFrame(columns))


@pytest.mark.parametrize(
    ("text", "speaker", "time"),
    [
        ("text", "speaker", "turn"),
        ("full_text", "user.screen_name", "created_at"),
        ("Äußerung", "Sprecher", "Datum"),
        ("Q3", "authorId", "Year"),
    ],
)
def test_roles_by_name(text, speaker, time):
    columns = {"id": [1, 2, 3, 4], time: [1, 2, 3, 4], speaker: list("abab"), text: TEXTS}
    assert guess(**columns, arm=list("xxyy")) == Roles(text, (speaker,), time, ("arm",))


def test_unclear_roles_stay_open():
    roles = guess(said=TEXTS, user_age=[20, 30, 40, 50], lead_time=[1, 2, 3, 4], v=[0.5, 1.5] * 2)
    assert roles == Roles(text="said")
    assert guess_roles(pd.DataFrame()) == Roles()
    assert guess_roles(pd.DataFrame([["a fine day", 2]])).text == 0


def test_dates_are_found_by_content_and_win_over_a_time_of_day():
    assert guess(text=TEXTS, sent=["01/02/2024"] * 4).time == "sent"
    assert guess(text=TEXTS, time=["14:05"] * 4, date=["2024-01-02"] * 4).time == "date"


def test_a_name_that_recurs_where_turns_restart_is_two_speakers():
    columns = {"novel": list("xxyy"), "text": TEXTS}
    assert guess(**columns, turn=[1, 2, 1, 2], speaker=list("abac")).speaker == ("novel", "speaker")
    for turn, speaker in [([1, 2, 3, 4], "abac"), ([1, 2, 1, 2], "abcd")]:
        roles = guess(**columns, turn=turn, speaker=list(speaker))
        assert (roles.speaker, roles.groups) == (("speaker",), ("novel",))
