import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emodyn_core.errors import EmodynError
from emodyn_core.tables import File, read_table


def read(text, name="a.csv", **options):
    return read_table(File(name, text.encode()), **options)


def rows(text, name="a.csv", **options):
    frame = read(text, name, **options)
    return [list(frame.columns), *frame.to_numpy().tolist()]


@pytest.mark.parametrize(
    "text",
    [
        'id,who,text\n007,NA,"Yes, sir"\n7,null,No\n',
        'id,who,text\r007,NA,"Yes, sir"\r7,null,No',
        "id;who;text\r\n007;NA;Yes, sir\r\n7;null;No\r\n",
        "id\twho\ttext\n007\tNA\tYes, sir\n7\tnull\tNo\n",
        "id|who|text\n007|NA|Yes, sir\n7|null|No\n",
        "sep=;\nid;who;text\n007;NA;Yes, sir\n7;null;No\n",
        'id, who, text\n007, NA, "Yes, sir"\n7, null, No\n',
        'id,who,text,,\n007,NA,"Yes, sir",,\n7,null,No,,\n',
        'id,who,text\n007,NA,"Yes, sir",\n7,null,No,\n',
        '\n\nid,who,text\n\n007,NA,"Yes, sir"\n,,\n  \n7,null,No\n\n',
        'My study\nid,who,text\n007,NA,"Yes, sir"\n7,null,No\n',
        'My study,,\n,,\nid,who,text\n007,NA,"Yes, sir"\n7,null,No\n',
        'My study, part 2\n\nid,who,text\n007,NA,"Yes, sir"\n7,null,No\n',
        'My study, part 2\nid,who,text\n007,NA,"Yes, sir"\n7,null,No\n',
        "My study, part 2\nid;who;text\n007;NA;Yes, sir\n7;null;No\n",
        '# one\n# two, three\nid,who,text\n007,NA,"Yes, sir"\n7,null,No\n',
    ],
)
def test_files_as_people_save_them(text):
    assert rows(text) == [["id", "who", "text"], ["007", "NA", "Yes, sir"], ["7", "null", "No"]]


def test_what_is_passed_over_is_noted():
    assert read("My study\na,b\n1,2\n\n,\n3,4\n").attrs["notes"] == (
        "Passed over 1 line above the table, starting “My study”.",
        "Passed over 2 blank rows.",
    )


def test_empty_and_repeated_headers_get_distinct_names():
    assert rows(",a,a,a 2,A\n1,2,3,4,5\n")[0] == ["column 1", "a", "a 3", "a 2", "A"]
    assert rows(",text\n0,hi\n1,ho\n") == [["column 1", "text"], ["0", "hi"], ["1", "ho"]]


def test_short_rows_are_padded():
    assert rows("a,b,c,d\n1,2\n3,4,5\n")[1:] == [["1", "2", "", ""], ["3", "4", "5", ""]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('id,text\n1,"two\nlines"\n2,Yes, sir\n', "Line 4 of “a.csv” has 3 cells"),
        ("id,text\n1,Yes, sir\n2,No, sir\n", "Line 2 of “a.csv” has 3 cells"),
        ('id,text\n1,ok\n2,"open\n3,lost\n', "Line 3 of “a.csv” opens a quote"),
        ('id,text\n1,"open\n2,"closed"\n3,fine\n', "Line 2 of “a.csv” opens a quote"),
        ("", "is empty"),
        (" \n\n", "is empty"),
        (",,\n,,\n", "is empty"),
        ("id,text\n", "a header but no rows"),
        ("text", "a header but no rows"),
    ],
)
def test_nothing_is_lost_in_silence(text, message):
    with pytest.raises(EmodynError, match=message):
        read(text)


def test_quotes_inside_a_cell_are_kept():
    assert rows('id,text\n1,"Hi" she said\n2,5" nail\n')[1:] == [
        ["1", '"Hi" she said'],
        ["2", '5" nail'],
    ]


@pytest.mark.parametrize("texts", [['"open', "b", 'close"'], ['"Hi" she said', '"', "c"]])
def test_raw_quotes_in_a_tsv(texts):
    text = "id\ttext\n" + "".join(f"1\t{text}\n" for text in texts)
    assert read(text, "a.tsv")["text"].tolist() == texts


def test_a_whole_novel_in_one_cell():
    novel = 'It was, she said, "late";\n' * 100_000
    quoted = novel.replace('"', '""')
    assert read(f'title,text\nOne,"{quoted}"\nTwo,Short\n')["text"].tolist() == [novel, "Short"]


@pytest.mark.parametrize("name", ["text", "What they said"])
@pytest.mark.parametrize(
    "texts",
    [
        ["Yes, sir", "No, sir", "Well, well"],
        ["Plain", "Yes, sir; at once", "One, two, three"],
        ["Plain", "Also plain", "a,b", "c,d"],
        ['"Hi," she said', "a;b"],
        ["0,5", "0,7"],
    ],
)
def test_one_column_with_unquoted_separators(name, texts):
    assert rows("\n".join([name, *texts])) == [[name], *([text] for text in texts)]


@pytest.mark.parametrize("title", ["My study\n\n", "# Exported today\n", "sep=,\n"])
def test_one_column_below_a_title(title):
    assert rows(title + "text\nNo\n") == [["text"], ["No"]]
    assert rows(title + "text\nYes, sir\nNo\n") == [["text"], ["Yes, sir"], ["No"]]


def test_a_title_may_be_a_word_for_text():
    assert rows("Tweets\nid,text\n1,hi\n") == [["id", "text"], ["1", "hi"]]


def test_plain_text_has_a_row_per_line():
    frame = read('One, two\n\n\t"Three, four\nfive\tsix\n', "a.txt")
    assert frame.to_dict("list") == {"text": ["One, two", '\t"Three, four', "five\tsix"]}


def test_excels_unicode_text_is_a_table():
    data = 'who\ttext\r\nZoë\t"Say ""hi""\nnow"\r\n'.encode("utf-16")
    assert read_table(File("a.txt", data)).to_dict("list") == {
        "who": ["Zoë"],
        "text": ['Say "hi"\nnow'],
    }


@pytest.mark.parametrize("title", ["", "A lexicon, version 2\n\n"])
def test_a_lexicon_without_a_header(title):
    words = ['"', '"', ",", ":-)", ";)", "null", "TRUE", "#win"]
    text = title + "".join(f"{word}\tjoy\t1\n" for word in words)
    frame = read(text, "lexicon.txt", header=False, plain_text=False)
    assert frame.to_dict("list") == {"1": words, "2": ["joy"] * 8, "3": ["1"] * 8}


def test_decimal_commas_are_not_separators():
    assert rows("good;0,9;0,5\nbad;0,1;0,6\n", header=False)[1] == ["good", "0,9", "0,5"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.lists(st.text('ab ,;|\t"\né', max_size=8), min_size=2, max_size=2), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_is_read(cells, separator, quoting):
    table = [["id", "who", "text"], *(["1", *row] for row in cells)]
    sink = io.StringIO()
    csv.writer(sink, delimiter=separator, quoting=quoting).writerows(table)
    assert rows(sink.getvalue()) == table
