from emodyn_core.examples import addresses


def test_the_addresses_are_the_twentieth_century_without_stage_notes():
    frame = addresses()
    assert (frame["date"].min()[:4], frame["date"].max()[:4]) == ("1901", "2000")
    assert frame["president_full"].nunique() == 17
    assert not frame["text"].str.contains(r"\[(?:applause|laughter)", case=False).any()
