"""The pretrained models, and where they come from."""

import errno
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tenacity import Retrying, retry_if_exception_type, stop_after_attempt

from inkscore.errors import InkscoreError, ModelUnavailableError
from inkscore.settings import Settings

# Both libraries report usage unless stopped before they are first imported. OpenVINO has no setting
# for it, but goes on without its model converter and its telemetry package if they cannot be imported.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
sys.modules |= dict.fromkeys(["openvino.tools.ovc", "openvino_telemetry"])  # type: ignore[arg-type]


@dataclass(frozen=True)
class Model:
    name: str
    revision: str
    weights: str
    other_files: tuple[str, ...]

    @property
    def files(self) -> tuple[str, ...]:
        return (*self.other_files, self.weights)


CHARACTER_READER = Model(
    "PaddlePaddle/PP-OCRv6_small_rec_onnx",
    "b8f84f0b80c529de40b4fbb3544b84fa7233a513",
    "inference.onnx",
    ("inference.yml",),
)
WORD_READER = Model(
    "microsoft/trocr-base-handwritten",
    "eaacaf452b06415df8f10bb6fad3a4c11e609406",
    "model.safetensors",
    ("vocab.json",),
)
EMBEDDER = Model(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "model.safetensors",
    ("config.json", "tokenizer_config.json", "tokenizer.json"),
)
ENCODER = Model(
    "intfloat/e5-small-v2",
    "ffb93f3bd4047442299a41ebb6fa998a38507c52",
    "model.safetensors",
    ("config.json", "tokenizer_config.json", "tokenizer.json"),
)
ENTAILMENT = Model(
    "cross-encoder/nli-deberta-v3-base",
    "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    "model.safetensors",
    ("config.json", "tokenizer_config.json", "tokenizer.json"),
)

RESUMES = 5  # tries at one file
OF_THE_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
FINGERPRINT_BYTES = 2**25  # of the weights: enough to tell copies apart without reading gigabytes


@dataclass(frozen=True)
class Located:
    folder: Path
    identity: str
    """`name@revision`, or `name@local-<fingerprint>` for a copy in the user's own folder."""


def locate(model: Model) -> Located:
    """Find a model in the user's folder, else in the hub's cache, else download it."""
    own = Settings.read().models
    if own is not None and (folder := own / model.name).is_dir():
        if missing := [file for file in model.files if not (folder / file).is_file()]:
            raise ModelUnavailableError(f"{folder} lacks {', '.join(missing)}")
        with (folder / model.weights).open("rb") as weights:
            fingerprint = hashlib.sha256(weights.read(FINGERPRINT_BYTES)).hexdigest()
        return Located(folder, f"{model.name}@local-{fingerprint[:12]}")
    return Located(_download(model), f"{model.name}@{model.revision[:12]}")


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    """A model that does not load is the machine's fault, never that of the page that first needed it."""
    try:
        yield
    except (InkscoreError, MemoryError):
        raise
    except Exception as error:  # each library has its own errors for a damaged file
        raise ModelUnavailableError(
            f"the model in {folder} does not load ({type(error).__name__}); remove it and get it anew"
        ) from error


def _download(model: Model) -> Path:
    from httpx import ReadError, RemoteProtocolError
    from huggingface_hub import hf_hub_download
    from huggingface_hub.constants import HF_HUB_CACHE

    # The client goes on by itself after a timeout, but not after a dropped connection. It keeps what came.
    dropped = retry_if_exception_type((ReadError, RemoteProtocolError))
    resuming = Retrying(retry=dropped, stop=stop_after_attempt(RESUMES), reraise=True)
    try:
        # A file of a pinned revision that is already cached is returned without any request.
        paths = [resuming(hf_hub_download, model.name, file, revision=model.revision) for file in model.files]
    except Exception as error:  # the client lets its HTTP and transfer libraries' errors through
        if isinstance(error, OSError) and error.errno in OF_THE_DISK:
            problem = f"{error.strerror}); make room in {HF_HUB_CACHE}"
        else:
            problem = f"{type(error).__name__}); check the connection and try again"
        raise ModelUnavailableError(
            f"{model.name} could not be downloaded ({problem}, "
            f"or put its files in $INKSCORE_MODELS/{model.name}/"
        ) from error
    return Path(paths[0]).parent
