"""The real hub client, against a hub on this machine."""

import errno
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants, file_download

from inkscore import hub
from inkscore.errors import ModelUnavailableError

MODEL = hub.Model("school/tiny", "a" * 40, "weights.bin", ())
WEIGHTS = bytes(range(256)) * 40


class Hub(BaseHTTPRequestHandler):
    """It hangs up after so many bytes of each reply."""

    def do_HEAD(self):
        self.server.requests += 1
        self.start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").partition("-")[0])
        self.send_response(206 if self.start else 200)
        headers = {"X-Repo-Commit": MODEL.revision, "ETag": "1", "Content-Length": len(WEIGHTS) - self.start}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(WEIGHTS[self.start :][: self.server.cut])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.cut = 0, None
        address = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        settings = {"ENDPOINT": address, "HUGGINGFACE_CO_URL_TEMPLATE": template, "HF_HUB_OFFLINE": False}
        settings |= {"HF_HUB_CACHE": str(tmp_path), "DOWNLOAD_CHUNK_SIZE": 512}
        for name, value in (settings | {"HF_HUB_DISABLE_IMPLICIT_TOKEN": True}).items():
            monkeypatch.setattr(constants, name, value)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def weights():
    return (hub.locate(MODEL).folder / MODEL.weights).read_bytes()


def test_a_download_that_is_cut_short_is_resumed_and_never_taken_for_whole(server):
    server.cut = 1_024
    with pytest.raises(ModelUnavailableError, match="check the connection and try again"):
        weights()
    assert weights() == WEIGHTS


def test_a_cached_model_needs_no_network(server):
    weights()
    server.requests = 0
    assert (weights(), server.requests) == (WEIGHTS, 0)


def test_a_full_disk_is_not_blamed_on_the_connection(server, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(file_download, "http_get", full)
    with pytest.raises(ModelUnavailableError, match=r"No space left on device\); make room in"):
        weights()
