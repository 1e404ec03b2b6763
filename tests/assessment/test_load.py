import json

import pytest

from inkscore.assessment.load import load_assessment
from inkscore.errors import InkscoreError

ITEM = "id: t\nitems:\n  - id: q1\n    prompt: Why?\n    max_score: 2\n"


def load(folder, text, scored=None):
    if scored is not None:
        (folder / "s.csv").write_bytes(scored if isinstance(scored, bytes) else scored.encode())
        text += "    scored_answers: s.csv\n"
    (folder / "a.yaml").write_text(text, "utf-8")
    return load_assessment(folder / "a.yaml")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (ITEM.replace("    max_score: 2\n", ""), r"items\[0\].max_score: is required"),
        (ITEM.replace("2", "two"), r"items\[0\].max_score: .* number"),
        (ITEM.replace("2", "inf"), r"items\[0\].max_score"),
        (ITEM + "    min_score: 2\n", r"items\[0\]: max_score should be above min_score"),
        (ITEM + "    refrence_answers: [x]\n", r"items\[0\].refrence_answers: is not a known field"),
        (ITEM + "    max_score: 3\n", "line 6: max_score is given twice"),
        (ITEM + "  - {id: Q1, prompt: x, max_score: 1}\n", "items: 2 items have the id 'q1'"),
        (ITEM + "    rubric: one: two\n", "line 6"),
        (
            ITEM + "    scored_answers: gone.csv\n",
            r"items\[0\].scored_answers: .*gone.csv: it cannot be opened",
        ),
        ("", "the file: should be"),
    ],
)
def test_a_mistake_names_its_field(tmp_path, text, named):
    with pytest.raises(InkscoreError, match=named):
        load(tmp_path, text)


def test_values_stay_as_typed(tmp_path):
    text = ITEM.replace("q1", "01") + "    reference_answers: [no, 1.50]\n    passage:\n"
    item = load(tmp_path, "\ufeff" + text.replace("\n", "\r\n")).items["01"]
    assert (item.reference_answers, item.passage) == (("no", "1.50"), "")


def test_json_is_an_assessment_too(tmp_path):
    text = json.dumps({"id": "t", "items": [{"id": 1, "prompt": "🙂?", "rubric": None, "max_score": 1}]})
    assert load(tmp_path, text).items["1"].prompt == "🙂?"


@pytest.mark.parametrize(
    "scored",
    [
        'text,score\n"a, b",1.5\nc,0\n',
        'text,score\n"a,\xa0b",1.5E+00\nc,0\n',
        '\ufeffText , Score\r\n"a, b", 1.5\r\n\r\n,\r\nc,0',
        "Year 6 marks\n\nscore;text;note\n1,5;a, b;x\n0;c;\n",
        "text\tscore\ra, b\t1.50\rtext\tscore\rc\t0\r",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, scored):
    answers = load(tmp_path, ITEM, scored).items["q1"].scored_answers
    assert [(answer.text, answer.score) for answer in answers] == [("a, b", 1.5), ("c", 0)]


@pytest.mark.parametrize(
    ("scored", "cause"),
    [
        ("text,score\na,1\nb,7\n", "row 3: score 7 is not between 0 and 2"),
        ("text,score\na,nan\n", "row 2: score 'nan' is not a number"),
        ("text,score\na,\n", "row 2: it has no score"),
        ("text,score\n,2\n", "row 2: it has a score above the lowest, but no text"),
        ("score,text\n0\n", "row 2: it ends before the text column"),
        ("score,text\n1,a, b\n", "row 2: it has more cells"),
        ('text,score\n"a,1\nb,2\n', "row 2 has an unmatched quote"),
        ("answer,mark\na,1\n", "no header row with the columns text or scan, score"),
        ("text,score\ncafé,1\n".encode("cp1252"), "not UTF-8"),
        ("scan,score\ngone.png,1\n", "row 2: there is no scan"),
    ],
)
def test_a_mistake_in_a_table_names_its_cause(tmp_path, scored, cause):
    with pytest.raises(InkscoreError, match=cause):
        load(tmp_path, ITEM, scored)


def test_the_context_holds_only_what_people_typed(tmp_path):
    (tmp_path / "scan.png").touch()
    item = load(tmp_path, ITEM, "text,scan,score\ntyped,,1\n,scan.png,2\n").items["q1"]
    assert list(item.context().texts) == ["Why?", "typed"]
