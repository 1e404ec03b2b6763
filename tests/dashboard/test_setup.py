"""Editing an assessment in forms."""

from dataclasses import replace

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from systems import item

from inkscore.dashboard.item_form import LABELS
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.assessment_pb2 import Item
from inkscore.v1.page_pb2 import REGION_KIND_ANSWER, REGION_KIND_NAME


def stored(system, name):
    return Versions(Workspace(system.records, system.blobs)).latest(name)


def test_an_edit_changes_only_what_was_edited(system, person):
    full = item(
        prompt="Why?\nSay <how>, too.",
        passage="A passage.",
        rubric="A rubric.",
        notes="Notes.",
        reference_answers=["One,\nover two lines.", "Two."],
        key_ideas=[{"idea": "It is cold", "points": 1.5}, {"idea": "It is wet"}],
        keywords=["cold", "wet air"],
        min_score=-0.5,
        score_step=0.5,
        min_agreement=0.9123456789,
        allowed_difference=0.5,
        second_mark_share=0,
        answer_lines=9,
        method="ngrams",
        query_expansion="none",
        expand_from="question",
        asks_for_list=True,
        by_hand=True,
        scored_answers=[{"text": "It is cold", "score": 1, "second_score": 2}],
    )
    factual = item(
        "q2", accepted_words=["oxygen"], accepted_numbers=[{"value": 6.02214076e23, "tolerance": 1e-7}]
    )
    name = system.put(full, factual, wait=False)
    before, admin = stored(system, name), person("admin")
    for which in ("q1", "q2"):
        admin.open("/item", name, item=which)
        admin.field("Rubric").fill("A new rubric.")
        admin.use("Save")
    assert stored(system, name).items == {
        key: replace(one, rubric="A new rubric.") for key, one in before.items.items()
    }
    assert set(Item.DESCRIPTOR.fields_by_name) - set(LABELS) == {
        "scored_answers",
        "query_expansion",
        "expand_from",
    }


def test_a_mistake_or_anothers_edit_is_told_and_loses_nothing_typed(system, person, tmp_path):
    name, admin = system.put(), person("admin")
    admin.open("/item", name, item="q1")
    admin.field("Question").fill("A long question, typed with care")
    admin.field("Highest score").fill("0")
    admin.use("Save")
    admin.sees("“Highest score” should be above “Lowest score”")
    system.put(item(), item("q2"), name=name)
    admin.field("Highest score").fill("3")
    admin.use("Save")
    admin.sees("Someone changed the assessment meanwhile")
    (tmp_path / "old.csv").write_text("scan,score\n../records.sqlite,1\n")
    admin.page.get_by_text("What the machine learns from").click()
    admin.field("Scored answers").set_input_files(tmp_path / "old.csv")
    admin.use("Save")
    admin.sees("“old.csv”: row 2: it names a scan")
    (tmp_path / "old.csv").write_text("Text;Score\nIt is cold;2,5\n")
    admin.field("Scored answers").set_input_files(tmp_path / "old.csv")
    admin.use("Save")
    admin.sees("1 scored answer")
    items = stored(system, name).items
    assert (list(items), items["q1"].prompt) == (["q1", "q2"], "A long question, typed with care")

    admin.page.get_by_text("Add a rule").click()
    for which in items:
        admin.page.get_by_role("checkbox", name=which).check()
    admin.use("Add the rule")
    expect(admin.page.get_by_role("alert")).to_be_visible()  # their scales differ
    admin.use("Move up")
    assert list(stored(system, name).items) == ["q2", "q1"]
    admin.open("/new")
    admin.field("Name of the assessment").fill(name)
    admin.field("Question").fill("Another")
    admin.use("Save")
    admin.sees("There is an assessment of that name already")


def test_regions_are_drawn_with_a_pointer_or_typed(system, person, tmp_path):
    blank = Image.new("L", (827, 1169), 255)
    for n in range(12):
        ImageDraw.Draw(blank).text(
            (60, 50 + 90 * n), f"{n + 1}. Printed question number {n * 37}, on the weather", 0, font_size=24
        )
    blank.save(tmp_path / "blank.pdf", resolution=100)
    name, admin = system.put(), person("admin")
    admin.open("/worksheet", name)
    admin.field("The blank worksheet").set_input_files(tmp_path / "blank.pdf")
    admin.use("Use this blank")
    frame, mouse = admin.page.locator("[data-page]").bounding_box(), admin.page.mouse
    mouse.move(frame["x"] + 0.9 * frame["width"], frame["y"] + 0.15 * frame["height"])
    mouse.down()
    mouse.move(frame["x"] + 0.5 * frame["width"], frame["y"] + 0.05 * frame["height"])
    mouse.up()
    admin.control("Add a region").press("Enter")
    admin.use("Save the regions")
    admin.sees("region 2 overlaps region 1")
    admin.field("Top").last.fill("30")
    admin.use("Save the regions")
    regions = stored(system, name).worksheet.regions
    assert [(one.kind, one.item) for one in regions] == [(REGION_KIND_NAME, ""), (REGION_KIND_ANSWER, "q1")]
    sides = [side for one in regions for side in (one.x, one.y, one.width, one.height)]
    assert sides == pytest.approx([0.5, 0.05, 0.4, 0.1, 0.1, 0.3, 0.8, 0.1], abs=0.003)
    admin.open("/item", name, item="q1")
    admin.use("Save")
    assert stored(system, name).worksheet.regions == regions
