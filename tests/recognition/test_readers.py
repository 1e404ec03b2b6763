import os
import subprocess
import sys

import numpy as np
import onnx
import pytest
from handwriting import FONTS, Style, draw_page
from PIL import ImageDraw

from inkscore.cli.reading import read_scans
from inkscore.hub import CHARACTER_READER, locate
from inkscore.recognition.character_reader import CharacterReader
from inkscore.text import words_of
from inkscore.v1.page_pb2 import FLAG_UNREAD_INK, Context

EXPECTED = "The cell divides by mitosis. The mass will increase to 15 grams. Ice does melt. Photosynthesis."
WRITTEN = [
    "the cell divides by meiosis",
    "the mass will decrease to 16 grams",
    "ice does not melt",
    "it is fotosynthesis",
]


@pytest.mark.parametrize("profile", ["fast", "accurate"])
def test_clear_near_misses_stay_as_written(tmp_path, readers, profile):
    for font in FONTS:
        draw_page("\n".join(WRITTEN), Style(font)).save(tmp_path / f"{font}.png")
    for page in read_scans(list(tmp_path.iterdir()), readers, profile, Context(texts=[EXPECTED] * 20)):
        assert [" ".join(words_of(line.text)) for line in page.transcript.lines] == WRITTEN
        assert len(page.transcript.readers) == (1 if profile == "fast" else 2)


def test_a_scribble_is_flagged_and_gives_no_words(tmp_path, readers):
    page = draw_page("the water is cold", Style())
    points = np.random.default_rng(0).integers((200, 250), (520, 285), (120, 2))
    ImageDraw.Draw(page).line([tuple(point) for point in points], "black", 3)
    page.save(tmp_path / "a.png")
    (read,) = read_scans([tmp_path / "a.png"], readers, "accurate", Context())
    assert [line.text for line in read.transcript.lines] == ["the water is cold"]
    assert FLAG_UNREAD_INK in read.transcript.flags


def test_the_last_layer_is_found_however_the_model_was_exported(tmp_path, readers, monkeypatch):
    original = locate(CHARACTER_READER).folder
    network = onnx.compose.add_prefix(onnx.load(original / "inference.onnx"), "renamed_")
    constants = [onnx.helper.make_node("Constant", [], [t.name], value=t) for t in network.graph.initializer]
    nodes = [*constants, *network.graph.node]
    network.graph.CopyFrom(onnx.helper.make_graph(nodes, "g", network.graph.input, network.graph.output))
    (folder := tmp_path / CHARACTER_READER.name).mkdir(parents=True)
    onnx.save(network, folder / "inference.onnx")
    (folder / "inference.yml").symlink_to(original / "inference.yml")
    monkeypatch.setenv("INKSCORE_MODELS", str(tmp_path))

    reader = CharacterReader()
    strip = np.array(draw_page("good morning", Style(rules=None)).convert("L"))[105:170, 140:460]
    assert reader.head.frames(*reader.read([strip])).best_path() == "good morning"


def test_telemetry_is_off_before_onnx_runtime_is_imported():
    watch = (
        "import os, sys;"
        "sys.addaudithook(lambda event, arguments: event == 'import' and arguments[0] == 'onnxruntime'"
        " and print(os.environ.get('ORT_DISABLE_TELEMETRY'), flush=True) is None and os._exit(0));"
        "import inkscore.cli.grade"
    )
    clean = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    assert subprocess.check_output([sys.executable, "-c", watch], env=clean, text=True) == "1\n"
