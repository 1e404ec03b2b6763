import csv
import json
from pathlib import Path

import numpy as np
import pytest
from commands import EXAMPLES, inkscore, table
from handwriting import FONTS, MARGIN, Style, draw_page
from PIL import ImageDraw

TEXT = "the water vapour\ncondenses on the cold\nglass"


def objects(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_phrase_is_found_across_a_line_end(room):
    room.write("in/ann.png", TEXT)
    room.write("in/bob.png", "the glass is leaking")
    (hit,) = objects(inkscore("find", "in", "--text", "Vapour condenses", "--text", "mitosis", "--json"))
    assert (hit["source"], hit["query"], hit["in_transcript"]) == (
        str(Path("in/ann.png")),
        "Vapour condenses",
        True,
    )
    end, start = hit["boxes"]
    assert end["y"] < start["y"]
    assert start["x"] < MARGIN + 40 < end["x"]
    assert "only Latin letters" in inkscore("find", "in", "--text", "水").stderr


def test_a_transcript_is_laid_on_the_ink_and_its_words_serve_as_examples(room):
    room.write("ann.png", TEXT)
    Path("ann.txt").write_text("The water vapour condenses - on the COLD glass.")
    words = objects(inkscore("map", "ann.png", "ann.txt", "--crops", "words"))
    (read,) = objects(inkscore("read", "ann.png", "--json", "--profile", "fast"))
    assert [word["line"] for word in words] == [1, 1, 1, 2, 2, 2, 2, 3]
    assert words[3]["text"] == "condenses -"
    for mapped, seen in zip(words, (word for line in read["lines"] for word in line["words"]), strict=True):
        assert mapped["box"] == pytest.approx(seen["box"], abs=15)

    draw_page("it condenses there", Style("caveat")).save("bob.png")
    assert "bob.png, page 1, line 1" in inkscore("find", "bob.png", "--like", "words/0004.png").stdout


def lines_by_four_writers(spell):
    """A table of drawn pages, whose transcripts are spelt as given."""
    texts = [row["text"] for row in table(EXAMPLES / "reading-scored.csv") if len(row["text"].split()) > 8]
    with Path("lines.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["scan", "text", "writer"])
        for number in range(12):
            font = list(FONTS)[number % 4]
            text = "\n".join(" ".join(one.split()[:7]) for one in texts[3 * number :][:7])
            draw_page(spell(text), Style(font)).save(f"{number}.png")
            rows.writerow([f"{number}.png", text, font])


def test_adapting_is_kept_only_if_it_helps_writers_left_out(room, monkeypatch):
    lines_by_four_writers(lambda text: text)
    result = inkscore("adapt", "lines.csv", "--out", "school.npz")
    assert (result.exit_code, "no clear gain" in result.stdout, Path("school.npz").exists()) == (
        1,
        True,
        False,
    )

    # A school that writes its e as the reader's 3.
    lines_by_four_writers(lambda text: text.replace("e", "3"))
    assert inkscore("adapt", "lines.csv", "--out", "school.npz").exit_code == 0
    room.write("ann.png", "th3 k33p3r w3nt")
    monkeypatch.setenv("INKSCORE_ADAPTED", "school.npz")
    (read,) = objects(inkscore("read", "ann.png", "--json", "--profile", "fast"))
    assert read["text"] == "the keeper went"
    assert "+adapted-" in read["readers"][0]

    np.savez("school.npz", **dict(np.load("school.npz")) | {"reader": "another"})
    assert "was fitted to another" in inkscore("read", "ann.png", "--profile", "fast").stderr


def test_a_word_is_found_on_a_turned_page_but_not_under_a_cross_out(room):
    page = draw_page("the water vapour condenses on the cold glass\nbecause the warm air is cooled", Style())
    page.save("upright.png")
    page.rotate(180).save("turned.png")
    upright, turned = (
        hit["boxes"][0]
        for hit in objects(inkscore("find", "upright.png", "turned.png", "--text", "condenses", "--json"))
    )
    assert turned["x"] == pytest.approx(page.width - upright["x"] - upright["width"], abs=10)
    ImageDraw.Draw(page).line(
        [(upright["x"] - 5, 138), (upright["x"] + upright["width"] + 5, 136)], Style().ink, 4
    )
    page.save("struck.png")
    hits = objects(inkscore("find", "struck.png", "--text", "condenses", "--text", "vapour", "--json"))
    assert [hit["query"] for hit in hits] == ["vapour"]


def test_a_search_tuned_on_fonts_is_surer_of_its_word_and_finds_no_other(room):
    draw_page("the water condenses", Style("caveat")).resize((520, 200)).save("ann.png")
    search = ("find", "ann.png", "--text", "condenses", "--text", "mitosis", "--json")
    (plain,), (tuned,) = objects(inkscore(*search)), objects(inkscore(*search, "--tune"))
    assert tuned["query"] == "condenses"
    assert tuned["confidence"] >= plain["confidence"] > 0.5
