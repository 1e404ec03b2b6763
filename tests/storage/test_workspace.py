import pytest

from inkscore.errors import InkscoreError, LostBlobError
from inkscore.runners.stage import handle_isolating
from inkscore.storage.blobs import Blobs, page_ref
from inkscore.storage.workspace import open_workspace
from inkscore.v1.events_pb2 import PageScanned


def test_two_runs_cannot_share_a_folder(tmp_path):
    with open_workspace(tmp_path), pytest.raises(InkscoreError, match="another inkscore"):
        open_workspace(tmp_path).__enter__()


def test_a_newer_format_is_refused(tmp_path):
    with open_workspace(tmp_path) as workspace, workspace.records.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InkscoreError, match="newer inkscore"):
        open_workspace(tmp_path).__enter__()


def test_deleting_a_page_deletes_only_its_data(tmp_path):
    blobs = Blobs.in_folder(tmp_path)
    blobs.label()
    refs = [blobs.put(page_ref(page, name), b"x") for page in ("1", "12") for name in ("a", "b")]
    blobs.delete_page("1")
    assert [blobs.has(ref) for ref in refs] == [False, False, True, True]


def test_a_lost_blob_is_told_from_a_store_that_is_away(tmp_path):
    blobs = Blobs.in_folder(tmp_path)
    with pytest.raises(OSError, match="is it mounted"):
        blobs.get("pages/1/page.jpg")
    with pytest.raises(OSError, match="is it mounted"):
        blobs.put("pages/2/page.jpg", b"x")
    blobs.label()
    with pytest.raises(LostBlobError, match="has lost pages/1"):
        blobs.get("pages/1/page.jpg")


def test_a_stage_that_writes_to_a_deleted_page_leaves_nothing_and_says_nothing(tmp_path):
    blobs = Blobs.in_folder(tmp_path)
    blobs.label()
    blobs.put(page_ref("1", "page.jpg"), b"x")
    (tmp_path / "pages/1/readings.pb#1").write_bytes(b"half written")

    class Overtaken:
        def handle(self, batch):
            image = blobs.get(page_ref("1", "page.jpg"))
            blobs.bury("1")
            blobs.delete_page("1")
            return [blobs.put(page_ref("1", "segmentation.pb"), image)]

    for _delivery in range(2):
        assert handle_isolating(Overtaken(), [PageScanned()]) == []
        assert not list((tmp_path / "pages").iterdir())
