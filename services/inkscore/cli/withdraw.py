"""`inkscore withdraw`."""

from inkscore.cli.calls import connected
from inkscore.cli.terminal import say
from inkscore.errors import InkscoreError
from inkscore.v1.ingestion_service_pb2 import WithdrawScanRequest
from inkscore.v1.results_pb2 import OUTCOME_WITHDRAWN


def withdraw_upload(assessment_id: str, name: str, scan_id: int, *, restore: bool) -> None:
    with connected() as client:
        named = [
            page
            for page in client.pages(assessment_id)
            if page.source == name and scan_id in (0, page.scan_id)
        ]
        batches = {
            page.scan_id: page.batch
            for page in named
            if scan_id or (page.outcome == OUTCOME_WITHDRAWN) == restore
        }
        if not batches:
            raise InkscoreError(f"no upload that {'is withdrawn' if restore else 'counts'} is named {name!r}")
        if len(batches) > 1:
            choices = ", ".join(f"--scan {scan} (batch {batch})" for scan, batch in batches.items())
            raise InkscoreError(
                f"several uploads have that name; add one of these, the oldest first: {choices}"
            )
        (scan_id,) = batches
        client.ingestion.WithdrawScan(
            WithdrawScanRequest(assessment_id=assessment_id, scan_id=scan_id, restore=restore)
        )
    say(f"{'Restored' if restore else 'Withdrew'} {name} (scan {scan_id}).")
