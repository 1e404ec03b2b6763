"""The analytic recogniser: a CTC network that reads a line character by character."""

import string
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import log
from queue import SimpleQueue

# First, because importing it turns OpenVINO's telemetry off.
from inkscore.hub import CHARACTER_READER, loading, locate

# isort: split
import cv2
import numpy as np
import openvino
import yaml

from inkscore.arrays import Pixels
from inkscore.ctc.frames import BLANK
from inkscore.ctc.head import Head
from inkscore.errors import ModelUnavailableError
from inkscore.ids import file_digest
from inkscore.recognition.adapted import load_adapted
from inkscore.settings import Settings

HEIGHT, FRAME = 48, 8  # pixels, fixed by the network
MIN_WIDTH = 16  # pixels: two frames
MAX_WIDTH = 4096  # pixels: attention's cost grows with the square of the width
WIDTH_STEP = 1.1  # from one width to the next: each new one costs as much to prepare as to read
STROKE_ROOM = 11  # pixels for each stroke: narrower writing is widened, or its letters outnumber the frames
# The network knows 18,710 classes; these are the ones that English schoolwork uses.
ALPHABET = string.ascii_letters + string.digits + string.punctuation + " £€°±×÷²³½¼¾µπ→é"


class CharacterReader:
    def __init__(self, *, adapted: bool = True) -> None:
        located, core = locate(CHARACTER_READER), openvino.Core()
        self.identity = located.identity
        with loading(located.folder):
            network = core.read_model((located.folder / CHARACTER_READER.weights).read_bytes())
            described = yaml.load((located.folder / "inference.yml").read_bytes(), yaml.CSafeLoader)
        body, self.head = _without_head(network, [*described["PostProcess"]["character_dict"], " "])
        body.reshape([1, 3, HEIGHT, -1])  # not before the cut: it would fold a transposition into the head
        if adapted and (path := Settings.read().adapted):
            self.head = replace(load_adapted(path, self.identity), published=self.head)
            self.identity += f"+adapted-{file_digest(path)[:12]}"
        # A line for each core beats all cores on each line. Other stages share the cores, so none is pinned.
        self._cores = cv2.getNumberOfCPUs()  # those that a container may use
        compiled = core.compile_model(body, "CPU", {"NUM_STREAMS": self._cores, "ENABLE_CPU_PINNING": False})
        self._idle: SimpleQueue[openvino.InferRequest] = SimpleQueue()
        for _ in range(self._cores):
            self._idle.put(compiled.create_infer_request())

    def read(self, strips: Sequence[Pixels]) -> list[bytes]:
        """Each grey strip's frame features, as `Head.frames` takes them."""
        # Not OpenVINO's own queue: after one error, that fails every later request.
        with ThreadPoolExecutor(self._cores) as pool:
            return list(pool.map(self._read_strip, strips))

    def _read_strip(self, strip: Pixels) -> bytes:
        batch = np.tile(_resized(strip) / np.float32(127.5) - 1, (1, 3, 1, 1))
        request = self._idle.get()
        try:
            return bytes(request.infer(batch)[0].astype("<f2").tobytes())
        finally:
            self._idle.put(request)


def _resized(strip: Pixels) -> Pixels:
    height, width = strip.shape
    natural = width * HEIGHT / height
    _, ink = cv2.threshold(strip, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    crossings = np.sort(np.count_nonzero(ink[:, 1:] > ink[:, :-1], axis=1))
    strokes = int(crossings[int(0.9 * height)])  # in the busiest rows
    wanted = min(max(strokes * STROKE_ROOM, natural), 2 * natural)
    frames = round(WIDTH_STEP ** round(log(wanted / FRAME, WIDTH_STEP)))
    size = (min(max(frames * FRAME, MIN_WIDTH), MAX_WIDTH), HEIGHT)
    return cv2.resize(strip, size, interpolation=cv2.INTER_AREA if height > HEIGHT else cv2.INTER_CUBIC)


def _without_head(network: openvino.Model, characters: list[str]) -> tuple[openvino.Model, Head]:
    """The network up to its last layer, and the part of that layer that the alphabet needs.

    The layer is found by its shape, since exports of the model name their nodes differently.
    """
    classes = len(characters) + 1
    constants = [node for node in network.get_ordered_ops() if node.get_type_name() == "Constant"]
    by_rank = {len(node.shape): node for node in constants if list(node.shape)[-1:] == [classes]}
    matrix, bias = by_rank.pop(2, None), next(iter(by_rank.values()), None)
    if matrix is None or bias is None:
        raise ModelUnavailableError(f"{CHARACTER_READER.name} has no last layer of {classes} classes")
    product = next(iter(matrix.output(0).get_target_inputs())).get_node()
    alphabet = "".join(character for character in ALPHABET if character in characters)
    kept = [BLANK, *(characters.index(character) + 1 for character in alphabet)]
    head = Head(alphabet, matrix.data[:, kept], bias.data.ravel()[kept])
    return openvino.Model([product.input_value(0)], network.get_parameters()), head
