import pytest
from PIL import Image
from sqlalchemy import select

from inkscore.assembly.stage import AssemblyStage
from inkscore.assessment.model import Assessment, Item
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.dispatch import waiting_pages
from inkscore.ingestion.files import InputFile
from inkscore.ingestion.intake import Intake
from inkscore.scoring.assessments import put_version
from inkscore.storage.tables import answers
from inkscore.storage.workspace import open_workspace
from inkscore.v1.events_pb2 import PROFILE_FAST, PageDecoded, PageFailed
from inkscore.v1.page_pb2 import FLAG_PAGE_FAILED, Line, Transcript


@pytest.fixture
def workspace(tmp_path):
    with open_workspace(tmp_path / "workspace") as workspace:
        yield workspace


@pytest.fixture
def decoded(workspace, tmp_path):
    """The events for a two-page answer."""
    page = Image.new("L", (20, 20))
    page.save(tmp_path / "ann.tif", save_all=True, append_images=[page])
    assessment = Assessment("t", {"q": Item("q", "Why?", 0, 1)})
    put_version(workspace, assessment, PROFILE_FAST)
    Intake(workspace, assessment).take_in(
        InputFile(str(tmp_path / "ann.tif"), ()), Claim("ann", "q", per_page=False)
    )
    return [
        PageDecoded(
            ticket=event.ticket,
            transcript_ref=workspace.blobs.save(text, Transcript(lines=[Line(text=text)])),
        )
        for event, text in zip(waiting_pages(workspace.records), ["one", "two"], strict=True)
    ]


def stored(workspace):
    with workspace.records.read() as connection:
        return connection.execute(select(answers.c["revision", "text", "flags"])).all()


def test_an_answer_waits_for_all_its_pages_and_keeps_their_order(workspace, decoded):
    stage = AssemblyStage(workspace)
    assert stage.handle([decoded[1]]) == []
    assert len(stage.handle([decoded[0]])) == 1
    assert stored(workspace) == [(1, "one\ntwo", [])]


def test_a_second_delivery_changes_nothing_and_is_announced_again(workspace, decoded):
    stage = AssemblyStage(workspace)
    (first,) = stage.handle(decoded * 2)
    assert stage.handle([*decoded, PageFailed(ticket=decoded[0].ticket, reason="late")]) == [first]
    assert stored(workspace) == [(1, "one\ntwo", [])]


def test_an_answer_that_lost_a_page_is_flagged(workspace, decoded):
    AssemblyStage(workspace).handle([decoded[0], PageFailed(ticket=decoded[1].ticket, reason="torn")])
    assert stored(workspace) == [(1, "one", [FLAG_PAGE_FAILED])]
