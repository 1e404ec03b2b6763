"""Taking scans and photos in, and the account of every page."""

from pathlib import PurePosixPath

from starlette.datastructures import UploadFile
from starlette.responses import JSONResponse, Response

from inkscore.assessment.tables import SUFFIXES
from inkscore.client.client import header_for
from inkscore.dashboard.live import wait_for_news
from inkscore.dashboard.routing import MAX_FORM, Routes
from inkscore.dashboard.visit import Visit
from inkscore.files import MAX_SCAN
from inkscore.ids import derive_id
from inkscore.refusals import InvalidError
from inkscore.v1 import ingestion_service_pb2 as pb
from inkscore.v1.assembly_service_pb2 import CloseBatchRequest
from inkscore.v1.query_service_pb2 import ListBatchesRequest, ListPagesRequest
from inkscore.wording import count_of, place_of

routes = Routes()


@routes.get("/scans", needs="ListPages")
def scans(visit: Visit) -> Response:
    wait_for_news(visit)
    this, query = visit.assessment_id, visit.client.query
    request = ListPagesRequest(assessment_id=this, outcome=visit.whole("outcome"), **visit.paging)  # type: ignore[arg-type]
    return visit.page(
        "scans.html",
        listed=query.ListPages(request),
        batches=query.ListBatches(ListBatchesRequest(assessment_id=this, pages_only=True)).batches,
        items=_items(visit) if visit.may("UploadScan") else (),
        most_bytes=MAX_SCAN,
    )


@routes.post("/scans", needs="UploadScan", most_bytes=MAX_SCAN + MAX_FORM)
def upload(visit: Visit) -> Response:
    if not (files := visit.files("scans")):
        raise InvalidError("choose a file first")
    receipts = [_send(visit, file) for file in files]
    pages = sum(page.position > 0 for receipt in receipts for page in receipt.pages)
    doubts = [doubt for sent in zip(files, receipts, strict=True) for doubt in _doubts(*sent)]
    if "application/json" in visit.request.headers.get("accept", ""):
        return JSONResponse({"pages": pages, "doubts": doubts})
    visit.tell(f"Took in {count_of(pages, 'page')}.")
    for doubt in doubts:
        visit.tell(doubt, problem=True)
    return visit.back()


@routes.post("/scans/close", needs="CloseBatch")
def close(visit: Visit) -> Response:
    request = CloseBatchRequest(assessment_id=visit.assessment_id, reopen=bool(visit.text("reopen")))
    visit.client.assembly.CloseBatch(request)
    return visit.back()


@routes.post("/scans/retry", needs="ReprocessPages")
def retry(visit: Visit) -> Response:
    reply = visit.client.ingestion.ReprocessPages(pb.ReprocessPagesRequest(assessment_id=visit.assessment_id))
    if reply.pages:
        visit.tell(f"Reading {count_of(reply.pages, 'page')} again.")
    else:
        visit.tell("No page would gain from another try. A file that did not open must be scanned again.")
    return visit.back()


@routes.post("/scans/withdraw", needs="WithdrawScan")
def withdraw(visit: Visit) -> Response:
    visit.client.ingestion.WithdrawScan(
        pb.WithdrawScanRequest(
            assessment_id=visit.assessment_id,
            scan_id=visit.whole("scan"),
            restore=bool(visit.text("restore")),
        )
    )
    if visit.text("restore"):
        visit.tell("The file is back. A page of it that was discarded stays out until that is undone there.")
    return visit.back()


def _items(visit: Visit) -> list[str]:
    return list(
        visit.client.ingestion.ListItems(pb.ListItemsRequest(assessment_id=visit.assessment_id)).items
    )


def _send(visit: Visit, file: UploadFile) -> pb.Receipt:
    source, student = PurePosixPath(file.filename or ""), visit.text("student").strip()
    claim = (student or source.stem, visit.text("item"), bool(visit.text("per_page")), bool(student))
    header = header_for(visit.assessment_id, file.file, source.name, *claim)
    header.batch = visit.text("batch").strip()
    if source.suffix.lower() in SUFFIXES:  # a row for an unknown item gets its chance once the item is there
        header.request_id = derive_id(header.sha256, sorted(_items(visit)))
    return visit.client.send(header, file.file)


def _doubts(file: UploadFile, receipt: pb.Receipt) -> list[str]:
    """A receipt has no pages if all of them had been deleted."""
    failures = [f"{place_of(page)}: {page.reason}" for page in receipt.pages if page.reason]
    return [*(f"{file.filename}: {warning}" for warning in receipt.warnings), *failures]
