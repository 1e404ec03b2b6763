import pytest

from inkscore.cli.reading import read_scans
from inkscore.v1.page_pb2 import Context


@pytest.fixture
def transcribe(tmp_path, readers):
    def transcript_of(image, profile="fast"):
        image.save(tmp_path / "page.png", compress_level=1)
        (page,) = read_scans([tmp_path / "page.png"], readers, profile, Context())
        return page.transcript

    return transcript_of
