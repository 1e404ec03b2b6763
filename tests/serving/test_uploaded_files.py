"""What becomes of the file itself, when it is uploaded."""

import signal
from contextlib import suppress
from pathlib import Path
from threading import Event

import grpc
import pytest
from systems import served, until
from workbooks import workbook

from inkscore.v1.ingestion_service_pb2 import ScanHeader, UploadScanRequest


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="open files are found through /proc")
def test_a_workbook_is_read_like_a_clean_table_and_a_killed_upload_leaves_no_file(tmp_path):
    (scratch := tmp_path / "tmp").mkdir()
    with served(tmp_path, {"TMPDIR": str(scratch)}) as system:
        name, program, killed = system.put(), system.programs["serve"], Event()
        rows = [["Class 6B"], ["Student", "TEXT"], [(7, "000"), "it melts"], [], ["008", "=1+1"]]
        (tmp_path / "typed.xlsx").write_bytes(workbook(rows))
        receipt = system.admin.upload(name, tmp_path / "typed.xlsx")
        assert [(page.position, "formula" in page.reason) for page in receipt.pages] == [
            (3, False),
            (5, True),
        ]
        assert system.finished(name)["007", "q1"].text == "it melts"

        def half_of_a_file():
            header = ScanHeader(
                assessment_id=name, request_id="r", source="a.pdf", size=2**21, sha256="0" * 64
            )
            yield UploadScanRequest(header=header)
            yield UploadScanRequest(chunk=bytes(2**20))
            killed.wait(60)

        def is_receiving():
            with suppress(FileNotFoundError):  # one was closed meanwhile
                files = Path(f"/proc/{program.process.pid}/fd").iterdir()
                return any(file.readlink().is_relative_to(scratch) and file.stat().st_size for file in files)

        call = system.admin.ingestion.UploadScan.future(half_of_a_file())
        until(is_receiving)
        program.stop(signal.SIGKILL)
        killed.set()
        assert call.exception().code() == grpc.StatusCode.UNAVAILABLE
    assert [path for path in scratch.rglob("*") if path.is_file()] == []
