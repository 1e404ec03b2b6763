import json

from commands import inkscore, inkscore_process
from handwriting import Style, draw_page


def test_json_has_one_object_a_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages = [draw_page(text, Style(skew=3)) for text in ("The ice melts\nin the warm sun", "")]
    pages[0].save("a.tif", save_all=True, append_images=pages[1:])
    written, blank = map(json.loads, inkscore("read", "--json", "./a.tif").stdout.splitlines())

    assert (written["source"], written["page"], written["text"]) == (
        "./a.tif",
        1,
        "The ice melts\nin the warm sun",
    )
    assert written["literal"].replace(" ", "") == "Theicemelts\ninthewarmsun"
    words = written["lines"][0]["words"]
    assert [word["text"] for word in words] == ["The", "ice", "melts"]
    assert all(0.5 < word["confidence"] <= 1 for word in words)
    assert words[0]["box"]["x"] + words[0]["box"]["width"] < words[1]["box"]["x"]
    assert (blank["page"], blank["text"], blank["readers"]) == (2, "", [])


def test_lines_are_read_whole_and_a_bad_file_does_not_stop_the_rest(tmp_path):
    draw_page("a line of writing", Style()).crop((140, 105, 600, 170)).save(tmp_path / "line.png")
    (tmp_path / "empty.png").touch()
    result = inkscore("read", "--lines", "--profile", "fast", tmp_path)
    assert result.exit_code == 1
    assert result.stdout.endswith("a line of writing\n")
    assert "empty.png: the file is empty" in result.stderr


def test_fast_stops_without_the_character_reader(tmp_path, refusing_hub):
    draw_page("words", Style()).save(tmp_path / "a.png")
    result = inkscore_process("read", "--profile", "fast", tmp_path / "a.png", env=refusing_hub)
    assert (result.returncode, result.stdout) == (2, "")
    assert "PP-OCRv6_small_rec_onnx could not be downloaded" in result.stderr
