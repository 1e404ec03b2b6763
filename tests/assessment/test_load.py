import json
from dataclasses import fields, replace

import pytest

from inkscore.assessment.load import load_assessment
from inkscore.assessment.model import AcceptedNumber, Assessment, Item, KeyIdea, PageFacts, ScoredAnswer
from inkscore.assessment.record import from_record, to_record
from inkscore.errors import InkscoreError
from inkscore.scoring.scorers import scorer_version
from inkscore.v1 import assessment_pb2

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
        (ITEM + "    method: magic\n", r"method: should be one of default, .*lsa"),
        (ITEM + "    method: reference\n", "needs reference_answers or key_ideas"),
        (ITEM + "    min_agreement: 85\n", "min_agreement: .* 85% is written 0.85"),
        (ITEM + "    min_agreement: 85%\n", "min_agreement: should be a number"),
        (ITEM + "    second_mark_share: nan\n", "second_mark_share: should be a share"),
        (ITEM + "    allowed_difference: 2\n", "allowed_difference should be under 2"),
        (ITEM + "    score_step: 0.3\n", "score_step should lead from"),
        (ITEM + "    score_step: 1e-320\n", "score_step should lead from"),
        (ITEM + "    score_step: 0\n", "score_step: should be above 0"),
        (ITEM + "    keywords: [light, '?']\n", r"keywords\[1\]: should have a letter"),
        (ITEM + f"    keywords: {list(range(201))}\n", "keywords: should have at most 200 entries"),
        (ITEM + "    query_expansion: web\n", "should be one of tfidf, lda, .*none"),
        (ITEM + "    key_ideas: [light]\n", "add up to 1, but max_score takes 2"),
        (ITEM + "    key_ideas: [{idea: a, point: 2}]\n", r"key_ideas\[0\].point: is not a known"),
        (ITEM + "    key_ideas: [a, b]\n    accepted_words: c\n", "not both"),
        (ITEM + "    accepted_numbers: [{value: 3, tolerance: -1}]\n", "tolerance: should be at least 0"),
        (ITEM + "    accepted_numbers: three\n", r"accepted_numbers\[0\].value: should be a number"),
        (ITEM + "    by_hand: perhaps\n", "by_hand: should be true or false"),
        (ITEM + "    group_columns: Score\n", "'Score' holds the answers or their marks"),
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


PLAIN = Item("q1", "Why?", 0, 2)
CHANGES = {
    "id": "q2",
    "prompt": "How?",
    "min_score": 1,
    "max_score": 3,
    "passage": "Once.",
    "rubric": "A point each.",
    "reference_answers": ("So.",),
    "scored_answers": (ScoredAnswer("so", 1, 2, machine_read=True, page=PageFacts(1, 2, 3, 0.9)),),
    "score_step": 0.5,
    "method": "lsa",
    "min_agreement": 0.9,
    "allowed_difference": 1,
    "keywords": ("light",),
    "query_expansion": "lda",
    "expand_from": "question",
    "notes": "Lamps.",
    "key_ideas": (KeyIdea("She is brave", 2),),
    "accepted_words": ("Paris",),
    "accepted_numbers": (AcceptedNumber(0, 0.1),),
    "asks_for_list": True,
    "by_hand": True,
    "second_mark_share": 0,
    "answer_lines": 3,
}


@pytest.mark.parametrize("name", [field.name for field in fields(Item) if field.name != "group_columns"])
def test_each_field_is_sent_and_names_the_scorer_if_it_can_change_a_score(name):
    item = replace(PLAIN, **{name: CHANGES[name]})
    assert from_record(to_record(Assessment("t", {item.id: item}))).items == {item.id: item}
    assert (scorer_version(item) == scorer_version(PLAIN)) == (
        name in ("id", "second_mark_share", "answer_lines")
    )


def test_a_call_has_the_same_defaults_as_a_file(tmp_path):
    record = assessment_pb2.Assessment(id="t", items=[{"id": "q1", "prompt": "Why?", "max_score": 2}])
    assert from_record(record).items == load(tmp_path, ITEM).items == {"q1": PLAIN}


def test_entries_have_short_forms(tmp_path):
    ideas = load(tmp_path, ITEM + "    key_ideas: [a, {idea: b, points: 1.5}]\n").items["q1"].key_ideas
    assert ideas == (KeyIdea("a", 1), KeyIdea("b", 1.5))
    assert load(tmp_path, ITEM + "    accepted_numbers: 42\n").items["q1"].accepted_numbers == (
        AcceptedNumber(42),
    )


def test_the_step_sets_the_scores_that_can_be_given(tmp_path):
    halves = ITEM + "    score_step: 0.5\n"
    assert load(tmp_path, halves).items["q1"].levels() == [0, 0.5, 1, 1.5, 2]
    assert load(tmp_path, ITEM, "text,score\na,1.5\n").items["q1"].levels() == [0, 1, 1.5, 2]
    with pytest.raises(InkscoreError, match=r"row 2: score 1\.25 is not on the scale"):
        load(tmp_path, halves, "text,score\na,1.25\n")


def test_groups_are_read_but_never_sent(tmp_path):
    grouped = ITEM + "    group_columns: [Home Language]\n"
    assessment = load(tmp_path, grouped, "text,score,home-language\na,1,Welsh\n")
    assert assessment.items["q1"].scored_answers[0].groups == ("Welsh",)
    assert b"Welsh" not in to_record(assessment).SerializeToString()
    with pytest.raises(InkscoreError, match="columns text or scan, score, home_language"):
        load(tmp_path, grouped, "text,score\na,1\n")
