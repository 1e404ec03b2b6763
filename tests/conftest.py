import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from inkscore import hub
from inkscore.recognition.readers import Readers
from inkscore.scoring.meaning import Meaning
from local_cluster.programs import MissingError

os.environ["INKSCORE_MODELS"] = str(Path(__file__).parents[1] / ".cache/test-models")


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="The long form of the chaos test.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    try:
        return (yield)
    except MissingError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def readers():
    return Readers()


@pytest.fixture(scope="session")
def meaning():
    return Meaning()


@pytest.fixture
def refusing_hub(tmp_path):
    """An environment with every model but the character reader, and a local hub that refuses all."""

    class Refusal(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_error(403)

        do_GET = do_HEAD

        def log_message(self, *_):
            pass

    for model in (hub.WORD_READER, hub.EMBEDDER, hub.ENCODER, hub.ENTAILMENT):
        link = tmp_path / "models" / model.name
        link.parent.mkdir(parents=True)
        link.symlink_to(hub.locate(model).folder)
    with HTTPServer(("127.0.0.1", 0), Refusal) as server:
        threading.Thread(target=server.serve_forever).start()
        yield {
            "INKSCORE_MODELS": str(tmp_path / "models"),
            "HF_HUB_CACHE": str(tmp_path / "empty-cache"),
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
        }
        server.shutdown()
