import numpy as np
import pytest

from emodyn_core.errors import EmodynError
from emodyn_core.tables import File
from emodyn_core.vectors import evaluate, load_vectors

gensim = pytest.importorskip("gensim", reason="Needs the extra “vectors”.")
WORDS = [f"wörd{letter}" for letter in "abcdefghijkl"]


def random_vectors(words, folder):
    keyed = gensim.models.KeyedVectors(5)
    keyed.add_vectors(words, np.random.default_rng(0).normal(size=(len(words), 5)))
    keyed.save_word2vec_format(folder / "vectors.txt")
    return keyed, load_vectors(folder / "vectors.txt")


def questions(count, seed=0):
    random = np.random.default_rng(seed)
    return [random.choice([*WORDS, "unheard"], 4, replace=False).tolist() for _ in range(count)]


def lines(asked):
    return "".join(" ".join(four) + "\n" for four in asked)


@pytest.mark.parametrize("variants", [[], [word.title() for word in WORDS[:5]]])
def test_analogies_get_gensims_answers_in_both_layouts(variants, tmp_path):
    keyed, model = random_vectors(WORDS + variants, tmp_path)
    first, second = lines(questions(300)), lines(questions(200, seed=1)).title()
    (path := tmp_path / "google.txt").write_text(f": one\n{first}: two\n{second}", "utf-8")
    sections = keyed.evaluate_word_analogies(path)[1][:-1]
    right = [len(section["correct"]) for section in sections]
    known = [len(section["correct"] + section["incorrect"]) for section in sections]
    plain = [File("semantic_eval.txt", first.encode()), File("opposite_eval.txt", second.encode())]
    for table in (evaluate(model, [path]), evaluate(model, plain)):
        assert table["correct"].tolist() == right
        assert (table["questions"] - table["unknown"]).tolist() == known
        np.testing.assert_allclose(table["accuracy"], np.divide(right, known))
    assert table["kind"].tolist() == ["analogy", "opposite"]


def test_odd_ones_get_gensims_answers(tmp_path):
    keyed, model = random_vectors(WORDS, tmp_path)
    asked = questions(200)
    known = [four for four in asked if "unheard" not in four]
    row = evaluate(model, [File("doesnt_match_eval.txt", lines(asked).encode())]).iloc[0]
    assert row["correct"] == sum(keyed.doesnt_match(four) == four[3] for four in known)
    assert (row["kind"], row["unknown"]) == ("odd-one-out", 200 - len(known))


def test_googles_questions_are_the_default_and_unknown_ones_have_no_accuracy(tmp_path):
    table = evaluate(random_vectors(WORDS, tmp_path)[1])
    assert (len(table), table["questions"].sum(), table["unknown"].sum()) == (14, 19_544, 19_544)
    assert table["accuracy"].isna().all()


def test_a_short_line_is_named(tmp_path):
    with pytest.raises(EmodynError, match=r"Line 2 .* has 3 words"):
        evaluate(random_vectors(WORDS, tmp_path)[1], [File("q.txt", b"a b c d\na b c")])


def test_the_german_files_are_read(reference, tmp_path):
    files = sorted(reference.glob("emotion/*_eval.txt"))
    table = evaluate(random_vectors(WORDS, tmp_path)[1], files)
    assert table["kind"].tolist() == ["odd-one-out", "opposite", "analogy"]
    assert table["questions"].tolist() == [len(f.read_bytes().splitlines()) for f in files]
