"""What a station is told about an upload."""

from sqlalchemy import Connection, exists, func, select

from inkscore.ingestion.ledger import LIVE
from inkscore.storage.page_results import PAGE_RESULTS, page_result
from inkscore.storage.tables import pages, scans
from inkscore.v1.ingestion_service_pb2 import Receipt
from inkscore.wording import count_of


def receipt_for(connection: Connection, scan_id: int) -> Receipt:
    scan = connection.execute(select(scans).where(scans.c.id == scan_id)).one()
    rows = connection.execute(PAGE_RESULTS.where(scans.c.id == scan_id))
    receipt = Receipt(batch=scan.batch, pages=[page_result(row) for row in rows])
    if scan.withdrawn:
        receipt.warnings.append("it has been withdrawn, and does not count")
        return receipt
    earlier = (LIVE, scans.c.assessment_id == scan.assessment_id, scans.c.id < scan_id)
    if connection.scalar(select(exists().where(*earlier, scans.c.digest == scan.digest))):
        receipt.warnings.append("the same file came before, perhaps under another name; both count")
    ours = pages.alias()
    clashes = exists().where(
        *earlier,
        pages.c.scan_id == scans.c.id,
        pages.c.digest.is_distinct_from(ours.c.digest),
        *(pages.c[name] == ours.c[name] for name in ("assessment_id", "student", "item")),
    )
    if not scan.per_folder and (
        names := connection.scalar(
            select(func.count(ours.c.student.distinct())).where(ours.c.scan_id == scan_id, clashes)
        )
    ):
        receipt.warnings.append(
            f"other work came before for {count_of(names, 'name')} in it; "
            "unless these are sheets, a person must choose"
        )
    return receipt
