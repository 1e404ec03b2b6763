"""Sheets through each runner, from two stations."""

import io
import json

import worksheet
from commands import inkscore_process
from paper import Faults, printed, scanned
from PIL import Image
from systems import item, refused, until

from inkscore.assessment.roster_files import Student
from inkscore.sheets.blanks import BLANK_SIDE
from inkscore.sheets.booklets import Addressee
from inkscore.storage.versions import Versions
from inkscore.storage.workspace import Workspace
from inkscore.v1.assembly_service_pb2 import AssignPagesRequest
from inkscore.v1.events_pb2 import STATUS_ABSENT, STATUS_NEEDS_REVIEW
from inkscore.v1.ingestion_service_pb2 import GetSheetsRequest, OpenBlankRequest, ReprocessPagesRequest
from inkscore.v1.marking_service_pb2 import GetAssessmentRequest
from inkscore.v1.query_service_pb2 import GetImageRequest
from inkscore.v1.results_pb2 import PROBLEM_KIND_MISSING, PROBLEM_KIND_UNIDENTIFIED


def test_a_late_page_and_a_persons_word_both_lead_to_scoring(system, tmp_path):
    name = system.put(item("q1", answer_lines=40))
    system.admin.put_roster(
        name, [Student("007", "Ann Lee"), Student("008", "Bob Ray"), Student("009", "Cy Li")]
    )
    assessment = Versions(Workspace(system.records, system.blobs)).latest(name)
    first, second = printed(assessment, [Addressee("007", "Ann Lee")])
    stranger, _ = printed(assessment, [Addressee("999", "Nobody")])
    for page, text in ((first, "the water boils"), (second, "and then it rains"), (stranger, "green pears")):
        page.write("q1", text)
    scanned(stranger).save(
        tmp_path / "a.tif", save_all=True, append_images=[scanned(second, Faults(angle=90))]
    )
    scanned(first).save(tmp_path / "b.png")

    system.client("station").upload(name, tmp_path / "a.tif")
    system.admin.review(system.finished(name)["007", "q1"], 1)
    unknown, missing = system.client("reader").problems(name)
    assert (unknown.kind, missing.kind, missing.sheet_page) == (
        PROBLEM_KIND_UNIDENTIFIED,
        PROBLEM_KIND_MISSING,
        1,
    )
    system.client("station").upload(name, tmp_path / "b.png")
    ann = system.finished(name)["007", "q1"]
    assert (ann.text, ann.status) == ("the water boils\nand then it rains", STATUS_NEEDS_REVIEW)
    part = ann.parts[1]
    chunks = system.admin.query.GetImage(GetImageRequest(page_id=part.page_id, box=part.box))
    assert Image.open(io.BytesIO(b"".join(one.chunk for one in chunks))).size == (
        part.box.width,
        part.box.height,
    )

    assigning = AssignPagesRequest(assessment_id=system.put(), page_ids=[unknown.page.page_id], student="Bob")
    with refused("NOT_FOUND", "has no page"):
        system.admin.assembly.AssignPages(assigning)
    assigning.assessment_id, assigning.student = name, "008"
    system.client("reviewer").assembly.AssignPages(assigning)
    (bob,) = until(lambda: list(system.admin.answers(name, student="008", status=STATUS_NEEDS_REVIEW)))
    assert bob.text == "green pears"
    closed = inkscore_process("close", "--assessment", name, env=system.env())
    assert "Students: 3 (1 complete, 1 incomplete, 1 absent)" in closed.stdout
    assert [answer.student for answer in system.admin.answers(name, status=STATUS_ABSENT)] == ["009"]


def test_sheets_from_the_server_outlive_a_new_version_and_a_blank_is_opened(system, tmp_path):
    name, ingestion = system.put(), system.admin.ingestion
    system.admin.put_roster(name, [Student("007", "Ann Lee")])
    asking = GetSheetsRequest(assessment_id=name, paper="Letter", students=[{"id": "007", "name": "Ann Lee"}])
    pdf = b"".join(reply.chunk for reply in ingestion.GetSheets(asking))
    system.put(item(prompt="How?", answer_lines=2), name=name)
    (tmp_path / "a.pdf").write_bytes(pdf)
    system.client("station").upload(name, tmp_path / "a.pdf")
    system.finished(name)
    assert [page.student for page in system.admin.pages(name)] == ["007"]
    assert not system.admin.marking.GetAssessment(
        GetAssessmentRequest(assessment_id=name)
    ).assessment.sheet_keys
    with refused("PERMISSION_DENIED"):
        list(system.client("reader").ingestion.GetSheets(asking))

    chunks = [OpenBlankRequest(assessment_id=name, chunk=pdf[:99]), OpenBlankRequest(chunk=pdf[99:])]
    (page,) = ingestion.OpenBlank(iter(chunks)).pages
    assert Image.open(io.BytesIO(page)).height == BLANK_SIDE
    with refused("INVALID_ARGUMENT", "corrupt"):
        ingestion.OpenBlank(iter(chunks[:1]))


def test_pages_are_read_again_when_a_worksheets_regions_change(system, tmp_path):
    name = system.put(item("q1"), item("q2"))
    system.admin.put_roster(name, [Student("007", "Ann Lee")])
    (tmp_path / "blank.pdf").write_bytes(pdf := worksheet.blank_pdf(["Why does ice melt?", "Where is rain?"]))
    (paper,) = worksheet.copies_of(pdf)
    paper.scrawl(
        "the sun warms it", worksheet.LEFT, worksheet.rules_under(worksheet.TOPS[0]), worksheet.RIGHT
    )
    scanned(paper).save(tmp_path / "Ann Lee.png")
    system.admin.upload(name, tmp_path / "Ann Lee.png")
    system.finished(name)

    items = [{"id": one, "prompt": "Why?", "max_score": 1} for one in ("q1", "q2")]
    regions = [one for one in worksheet.regions_of(["q2", "q1"]) if "item" in one]
    fields = {"id": name, "items": items, "worksheet": {"blank": "blank.pdf", "regions": regions}}
    (tmp_path / "a.yaml").write_text(json.dumps(fields))
    assert "Reading 1 page again" in inkscore_process("put", tmp_path / "a.yaml", env=system.env()).stdout
    assert system.finished(name)["007", "q2"].text == "the sun warms it"
    assert not system.admin.ingestion.ReprocessPages(ReprocessPagesRequest(assessment_id=name)).pages
