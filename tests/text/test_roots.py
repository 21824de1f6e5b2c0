import pyarrow as pa
import pytest

from emodyn_core.text.roots import candidate_roots, is_spelt_so, may_be_lengthened, root_among


def test_each_run_is_cut_to_two_letters_or_one():
    assert set(candidate_roots("looovvve")) == {"loovve", "loove", "lovve", "love"}
    assert candidate_roots("book") == []


def test_a_word_of_many_runs_has_no_candidates():
    assert candidate_roots("aaabbb" * 20) == []


@pytest.mark.parametrize(
    ("word", "known", "root"),
    [
        ("loooove", {"love"}, "love"),
        ("goooood", {"god", "good"}, "good"),
        ("goooood", {"god"}, None),
        ("sooon", {"son", "soon"}, "soon"),
        ("looool", {"lol", "lool"}, "lol"),
        ("schööön", {"schön"}, "schön"),
        ("iii", {"i"}, None),
    ],
)
def test_the_root_in_a_lexicon(word, known, root):
    assert root_among(word, known) == root


def test_words_that_are_spelt_so():
    spelt = ["III", "viii", "www", "IEEE", "Schifffahrt", "Kaffeeernte", "Sauerstoffflasche"]
    stretched = ["wwww", "aaa", "realllly", "hellloo", "Schiffffahrt"]
    assert [word for word in spelt + stretched if is_spelt_so(word)] == spelt


def test_the_sieve_finds_triples_within_words_only():
    assert may_be_lengthened(pa.array(["see", "eel", "sooo", "ä", "äää"])).tolist() == [2, 4]
