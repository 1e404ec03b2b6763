from pathlib import Path

import pytest
from commands import inkscore
from handwriting import Style, draw_page


class Classroom:
    """A folder to work in. Its items have nothing to score by, which keeps the tests quick."""

    def __init__(self):
        self.out = Path("out")
        self.set_items("q1")

    def set_items(self, *names, extra=""):
        items = "".join(f"- id: {name}\n  prompt: Why?\n  max_score: 2\n{extra}" for name in names)
        Path("a.yaml").write_text(f"id: t\nitems:\n{items}")

    def write(self, name, *texts):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        first, *rest = (draw_page(text, Style(size=(900, 400))) for text in texts)
        first.save(name, append_images=rest)

    def grade(self, *arguments):
        return inkscore("grade", "a.yaml", *arguments, "--out", self.out, "--profile", "fast")


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Classroom()
