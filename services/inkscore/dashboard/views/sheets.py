"""Answer sheets to print, and the regions of a teacher's own worksheet."""

import re
from itertools import chain

from starlette.responses import Response

from inkscore.client.client import CHUNK
from inkscore.dashboard.downloads import download
from inkscore.dashboard.editing import draft_of, save
from inkscore.dashboard.routing import REFUSALS, Routes, explained
from inkscore.dashboard.students import has_roster, listed_students
from inkscore.dashboard.visit import Visit, decimal_number, whole_number
from inkscore.refusals import InvalidError, NotFoundError
from inkscore.sheets.blanks import MAX_BLANK
from inkscore.v1 import ingestion_service_pb2 as pb
from inkscore.v1.layout_pb2 import Worksheet, WorksheetRegion
from inkscore.v1.page_pb2 import REGION_KIND_ANSWER, REGION_KIND_ID, REGION_KIND_NAME

SIDES = ("x", "y", "width", "height")
LABELS = {"name": REGION_KIND_NAME, "id": REGION_KIND_ID}
ITEM = "item:"  # before an item's id in the form, since an item may be called `name`

routes = Routes()


@routes.get("/sheets", needs="GetSheets")
def sheets(visit: Visit) -> Response:
    return visit.page("sheets.html", has_roster=has_roster(visit))


@routes.post("/sheets", needs="GetSheets")
def print_sheets(visit: Visit) -> Response:
    kind = visit.text("kind")
    students = listed_students(visit) if kind == "named" and has_roster(visit) else []
    if kind == "named" and not students:
        raise InvalidError("named booklets need a roster")
    request = pb.GetSheetsRequest(
        assessment_id=visit.assessment_id,
        paper=visit.text("paper"),
        students=[{"id": one.id, "name": one.name} for one in students],
        extra_sheets=visit.whole("extra") if kind == "extra" else 0,
    )
    parts = visit.client.ingestion.GetSheets(request)
    chunks = (part.chunk for part in chain([next(parts)], parts))
    return download(f"{visit.assessment_id}-{kind}-sheets.pdf", "application/pdf", chunks)


@routes.get("/worksheet", needs="PutAssessment")
def worksheet(visit: Visit) -> Response:
    return _editor(visit, list(visit.stored.assessment.worksheet.regions))


@routes.get("/worksheet/blank", needs="GetAssessment")
def blank(visit: Visit) -> Response:
    pages = visit.stored.assessment.worksheet.pages
    if not 1 <= (number := visit.whole("page")) <= len(pages):
        raise NotFoundError("the worksheet has no such page")
    return Response(pages[number - 1], media_type="image/png")


@routes.post("/worksheet/blank", needs="PutAssessment", most_bytes=MAX_BLANK)
def replace_blank(visit: Visit) -> Response:
    with visit.content("blank") as file:
        chunks = (file[start : start + CHUNK] for start in range(0, len(file) + 1, CHUNK))
    parts = (pb.OpenBlankRequest(assessment_id=visit.assessment_id, chunk=chunk) for chunk in chunks)
    pages, draft = visit.client.ingestion.OpenBlank(parts).pages, draft_of(visit)
    kept = [one for one in visit.stored.assessment.worksheet.regions if one.page <= len(pages)]
    draft.worksheet.CopyFrom(Worksheet(pages=pages, regions=kept))
    save(visit, draft)
    visit.tell("Check that the regions still fit the new blank." if kept else "Now draw its regions.")
    return visit.go("/worksheet")


@routes.post("/worksheet", needs="PutAssessment")
def save_regions(visit: Visit) -> Response:
    rows = zip(*(visit.texts(name) for name in ("holds", "page", *SIDES)), strict=False)
    regions, draft = [_region(*row) for row in rows], draft_of(visit)
    draft.worksheet.CopyFrom(Worksheet(pages=visit.stored.assessment.worksheet.pages, regions=regions))
    try:
        save(visit, draft)
    except REFUSALS as error:
        status, text = explained(error)
        text = re.sub(r"(?i)(worksheet\.)?regions\[(\d+)\]", lambda at: f"region {int(at[2]) + 1}", text)
        visit.tell(f"Not saved: {text.removeprefix('The file: ')}", problem=True)
        return _editor(visit, regions, status)
    again = visit.client.ingestion.ReprocessPages(pb.ReprocessPagesRequest(assessment_id=visit.assessment_id))
    visit.tell("Saved the regions." + " The pages that are in are being read again." * bool(again.pages))
    return visit.go("/worksheet")


@routes.post("/worksheet/remove", needs="PutAssessment")
def remove(visit: Visit) -> Response:
    (draft := draft_of(visit)).ClearField("worksheet")
    save(visit, draft)
    return visit.go("/worksheet")


def _region(holds: str, page: str, *percents: str) -> WorksheetRegion:
    x, y, width, height = (round(decimal_number(percent) / 100, 9) for percent in percents)
    kind, item = (LABELS[holds], "") if holds in LABELS else (REGION_KIND_ANSWER, holds.removeprefix(ITEM))
    return WorksheetRegion(
        kind=kind, item=item, page=whole_number(page), x=x, y=y, width=width, height=height
    )


def _editor(visit: Visit, regions: list[WorksheetRegion], status: int = 200) -> Response:
    labels = {kind: label for label, kind in LABELS.items()}
    return visit.page(
        "worksheet.html",
        status,
        page_count=len(visit.stored.assessment.worksheet.pages),
        choices=[("name", "Name"), ("id", "Id"), *((ITEM + name, name) for name in visit.items)],
        regions=[(labels.get(one.kind, ITEM + one.item), one) for one in regions],
    )
