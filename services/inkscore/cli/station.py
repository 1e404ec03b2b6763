"""Sends a station's files. The server remembers what it has, so a station keeps no state."""

from collections.abc import Callable
from dataclasses import dataclass

import grpc

from inkscore.cli.calls import patiently
from inkscore.cli.terminal import warn
from inkscore.client import Client
from inkscore.client.client import header_for
from inkscore.errors import UnreadableError
from inkscore.ids import derive_id
from inkscore.ingestion.claims import Claim, claim_alone
from inkscore.ingestion.files import InputFile, printable
from inkscore.ingestion.pages import is_typed
from inkscore.v1.ingestion_service_pb2 import GetReceiptRequest, ListItemsRequest, Receipt, ScanHeader
from inkscore.wording import place_of

OF_THE_FILE = (grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.DATA_LOSS, grpc.StatusCode.INTERNAL)


@dataclass(frozen=True)
class Destination:
    assessment_id: str
    batch: str
    per_page: bool
    per_folder: bool = False


class Station:
    def __init__(self, client: Client, destination: Destination, patience: float) -> None:
        self._client, self._to, self._patience = client, destination, patience
        self.learn_items()

    def learn_items(self) -> None:
        request = ListItemsRequest(assessment_id=self._to.assessment_id)
        self._items = list(patiently(lambda: self._client.ingestion.ListItems(request), self._patience).items)

    def claim(self, file: InputFile) -> Claim | None:
        if is_typed(file.path):
            return None
        return claim_alone(file, self._items, per_page=self._to.per_page, per_folder=self._to.per_folder)

    def header(self, file: InputFile) -> ScanHeader:
        claim = self.claim(file) or Claim("", "", per_page=False)
        source = printable("/".join((*file.folders[1:], file.path.name)))
        try:
            header = header_for(
                self._to.assessment_id,
                file.path,
                source,
                claim.student,
                claim.item or "",
                bool(claim.per_page),
                claim.per_folder,
            )
        except OSError as error:
            raise UnreadableError(f"it cannot be opened ({error.strerror})") from None
        header.batch = self._to.batch
        if is_typed(file.path):  # a row for an unknown item gets its chance once the item is there
            header.request_id = derive_id(header.request_id, sorted(self._items))
        return header

    def receipt(self, header: ScanHeader) -> Receipt | None:
        request = GetReceiptRequest(assessment_id=header.assessment_id, request_id=header.request_id)
        try:
            return self._call(lambda: self._client.ingestion.GetReceipt(request).receipt)
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.NOT_FOUND:
                raise
            return None

    def send(self, header: ScanHeader, file: InputFile) -> Receipt:
        return self._call(lambda: self._client.send(header, file.path))

    def _call(self, call: Callable[[], Receipt]) -> Receipt:
        try:
            return patiently(call, self._patience)
        except OSError as error:
            raise UnreadableError(f"it cannot be opened ({error.strerror})") from None
        except grpc.RpcError as error:
            if error.code() in OF_THE_FILE:
                raise UnreadableError(error.details()) from None
            raise


def page_count(receipt: Receipt) -> int:
    """A file that did not open has an entry, but no page."""
    return sum(page.position > 0 for page in receipt.pages)


def warn_of_failures(receipt: Receipt, source: str) -> int:
    """And of signs of a mix-up. Returns the number of failures."""
    for warning in receipt.warnings:
        warn(f"{source}: {warning}")
    failures = [page for page in receipt.pages if page.reason]
    for page in failures:
        warn(f"{place_of(page)}: {page.reason}")
    return len(failures)
