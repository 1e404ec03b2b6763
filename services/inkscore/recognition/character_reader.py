"""The analytic recogniser: a CTC network that reads a line character by character."""

import os
import string
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

# First, because importing it turns ONNX Runtime's telemetry off.
from inkscore.hub import CHARACTER_READER, loading, locate

# isort: split
import cv2
import numpy as np
import onnx
import onnxruntime
import yaml

from inkscore.arrays import Pixels
from inkscore.ctc.frames import BLANK
from inkscore.ctc.head import Head
from inkscore.errors import ModelUnavailableError
from inkscore.ids import file_digest
from inkscore.recognition.adapted import load_adapted
from inkscore.settings import Settings

HEIGHT = 48  # pixels, fixed by the network
MIN_WIDTH = 16  # pixels: two frames
MAX_WIDTH = 4096  # pixels: attention's cost grows with the square of the width
STROKE_ROOM = 11  # pixels for each stroke: narrower writing is widened, or its letters outnumber the frames
# The network knows 18,710 classes; these are the ones that English schoolwork uses.
ALPHABET = string.ascii_letters + string.digits + string.punctuation + " £€°±×÷²³½¼¾µπ→é"


class CharacterReader:
    def __init__(self, *, adapted: bool = True) -> None:
        located = locate(CHARACTER_READER)
        self.identity = located.identity
        with loading(located.folder):
            network = onnx.load(located.folder / CHARACTER_READER.weights)
            described = yaml.load((located.folder / "inference.yml").read_bytes(), yaml.CSafeLoader)
        self.head = _detach_head(network, [*described["PostProcess"]["character_dict"], " "])
        if adapted and (path := Settings.read().adapted):
            self.head = load_adapted(path, self.identity)
            self.identity += f"+adapted-{file_digest(path)[:12]}"

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a line for each core beats all cores on each line
        options.log_severity_level = 3
        available = onnxruntime.get_available_providers()
        providers = [name for name in ("CUDAExecutionProvider", "CPUExecutionProvider") if name in available]
        self._session = onnxruntime.InferenceSession(network.SerializeToString(), options, providers)
        self._input = self._session.get_inputs()[0].name

    def read(self, strips: Sequence[Pixels]) -> list[bytes]:
        """Each grey strip's frame features, as `Head.frames` takes them."""
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(self._read_strip, strips))

    def _read_strip(self, strip: Pixels) -> bytes:
        resized = _resized(strip)
        batch = np.tile(resized.astype(np.float32) / 127.5 - 1, (1, 3, 1, 1))
        (features,) = self._session.run(None, {self._input: batch})
        return bytes(features[0].astype("<f2").tobytes())


def _resized(strip: Pixels) -> Pixels:
    height, width = strip.shape
    natural = width * HEIGHT / height
    _, ink = cv2.threshold(strip, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    strokes = np.percentile((ink[:, 1:] > ink[:, :-1]).sum(axis=1), 90)  # in the busiest rows
    wanted = np.clip(strokes * STROKE_ROOM, natural, 2 * natural)
    size = (int(np.clip(wanted, MIN_WIDTH, MAX_WIDTH)), HEIGHT)
    return cv2.resize(strip, size, interpolation=cv2.INTER_AREA if height > HEIGHT else cv2.INTER_CUBIC)


def _detach_head(network: onnx.ModelProto, characters: list[str]) -> Head:
    """Cut the last layer off the network, and return the part of it that the alphabet needs.

    The layer is found by its shape, since exports of the model name their nodes differently.
    """
    graph = network.graph
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    tensors |= {node.output[0]: node.attribute[0].t for node in graph.node if node.op_type == "Constant"}
    classes = len(characters) + 1
    by_rank = {
        len(tensor.dims): name
        for name, tensor in tensors.items()
        if tensor.dims and tensor.dims[-1] == classes
    }
    matrix, bias = by_rank.pop(2, None), next(iter(by_rank.values()), None)
    product = next((node for node in graph.node if node.op_type == "MatMul" and matrix in node.input), None)
    if matrix is None or bias is None or product is None:
        raise ModelUnavailableError(f"{CHARACTER_READER.name} has no last layer of {classes} classes")

    alphabet = "".join(character for character in ALPHABET if character in characters)
    kept = [BLANK, *(characters.index(character) + 1 for character in alphabet)]
    head = Head(
        alphabet,
        onnx.numpy_helper.to_array(tensors[matrix])[:, kept],
        onnx.numpy_helper.to_array(tensors[bias]).ravel()[kept],
    )
    features = product.input[0]
    del graph.node[list(graph.node).index(product) :]
    del graph.output[:]
    graph.output.append(onnx.helper.make_tensor_value_info(features, onnx.TensorProto.FLOAT, None))
    return head
