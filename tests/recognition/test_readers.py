import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
from handwriting import FONTS, Style, draw_page
from PIL import ImageDraw

from inkscore.cli.reading import read_scans
from inkscore.hub import CHARACTER_READER, locate
from inkscore.recognition import character_reader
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


def test_openvino_never_loads_its_telemetry():
    script = (
        "import sys, inkscore.cli.grade;"
        "print([name for name, module in sys.modules.items() if module and 'openvino' in name])"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "'openvino'" in loaded
    assert "telemetry" not in loaded


def test_threads_may_share_the_character_reader(readers):
    texts = ["good morning", "the water is cold", "ice melts"]
    strips = [np.array(draw_page(text, Style(rules=None)).convert("L"))[105:170, 140:600] for text in texts]
    with ThreadPoolExecutor(3) as pool:
        read = list(pool.map(lambda strip: readers.characters.read([strip] * 5), strips))
    for text, lines in zip(texts, read, strict=True):
        assert {readers.characters.head.frames(line).best_path() for line in lines} == {text}


def test_the_character_reader_reads_on_after_an_error(readers, monkeypatch):
    strips = [np.full((40, 200), 255, np.uint8)] * 8
    expected = readers.characters.read(strips)
    with monkeypatch.context() as patch:
        patch.setattr(character_reader, "_resized", lambda strip: strip)  # not as high as the network wants
        with pytest.raises(RuntimeError):
            readers.characters.read(strips)
    assert readers.characters.read(strips) == expected
