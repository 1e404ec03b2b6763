import csv
import json
import re
from pathlib import Path

from commands import EXAMPLES, inkscore, table

from inkscore.scoring.methods import METHODS


def evaluate(*arguments):
    result = inkscore("evaluate", "a.yaml", "--out", "out", *arguments)
    assert result.exit_code == 0, result.stderr
    figures = json.loads(Path("out/evaluation.json").read_text("utf-8"))
    return figures["items"], Path("out/evaluation.html").read_text("utf-8")


def test_an_item_is_set_against_people_other_methods_and_chance(room):
    rows = table(EXAMPLES / "reading-scored.csv")[::2]
    with Path("scored.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "score", "second_score", "School"])
        for n, row in enumerate(rows):
            writer.writerow(
                [row["text"], row["score"], row["score"] if n % 2 else "", ["<script>", "B"][n % 2]]
            )
    room.set_items("q1", extra="  scored_answers: scored.csv\n  group_columns: school\n")
    (item,), page = evaluate()
    assert sum(map(sum, item["confusion"]["counts"])) == item["agreement"]["answers"] == len(rows)
    assert item["humans"]["second_person"]["answers"] == len(rows) // 2
    assert item["humans"]["second_person"]["qwk"]["value"] == 1
    methods = {one["method"]: one["agreement"] for one in item["methods"]}
    assert list(methods) == [*METHODS, "reference", "chance"]
    assert methods["reference"] is None
    assert methods["default"]["qwk"]["value"] > methods["length"]["qwk"]["value"]
    assert item["learning_curve"][0]["qwk"]["value"] < item["learning_curve"][-1]["qwk"]["value"]
    assert [group["name"] for group in item["groupings"][0]["groups"]] == ["<script>", "B"]
    assert page.count('class="plot"') == 2
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|https?:|src=", page)
    assert rows[0]["text"] not in page + json.dumps(item)


def test_what_cannot_be_estimated_is_a_result(room):
    Path("few.csv").write_text("text,score\nred,0\nblue,2\n")
    Path("same.csv").write_text("text,score\n" + "".join(f"it is {n},2\n" for n in range(12)))
    room.set_items("none")
    with Path("a.yaml").open("a") as file:
        for name in ("few", "same"):
            file.write(f"- {{id: {name}, prompt: Why, max_score: 2, scored_answers: {name}.csv}}\n")
    (none, few, same), page = evaluate("--quick")
    assert "needs 10 scored answers" in none["why_not"] == few["why_not"]
    assert same["agreement"]["qwk"] == {
        "value": None,
        "low": None,
        "high": None,
        "why_not": "the scores do not vary",
    }
    assert "nan" not in page.lower().split()
    assert [item["id"] for item in evaluate("--item", "FEW")[0]] == ["few"]


def test_an_assessment_with_no_marks_or_an_unknown_item_is_refused(room):
    for arguments, cause in (((), "give an item `scored_answers`"), (("--item", "q9"), "no item 'q9'")):
        result = inkscore("evaluate", "a.yaml", "--out", "out", *arguments)
        assert (result.exit_code, cause in result.stderr) == (2, True)
    assert not Path("out").exists()
