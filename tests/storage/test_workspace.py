import pytest
from sqlalchemy import update

from inkscore.errors import InkscoreError
from inkscore.storage.blobs import Blobs, page_ref
from inkscore.storage.tables import about
from inkscore.storage.workspace import open_workspace


def test_two_runs_cannot_share_a_folder(tmp_path):
    with open_workspace(tmp_path, "a"), pytest.raises(InkscoreError, match="another inkscore"):
        open_workspace(tmp_path, "a").__enter__()


def test_a_folder_holds_one_assessment(tmp_path):
    with open_workspace(tmp_path, "a"):
        pass
    with pytest.raises(InkscoreError, match="holds the assessment 'a'"):
        open_workspace(tmp_path, "b").__enter__()


def test_a_newer_format_is_refused(tmp_path):
    with open_workspace(tmp_path, "a") as workspace, workspace.records.begin() as connection:
        connection.execute(update(about).values(format_version=99))
    with pytest.raises(InkscoreError, match="newer inkscore"):
        open_workspace(tmp_path, "a").__enter__()


def test_deleting_a_page_deletes_only_its_data(tmp_path):
    blobs = Blobs.in_folder(tmp_path)
    refs = [blobs.put(page_ref(page, name), b"x") for page in ("1", "12") for name in ("a", "b")]
    blobs.delete_page("1")
    assert [blobs.has(ref) for ref in refs] == [False, False, True, True]
