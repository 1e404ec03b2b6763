"""Takes in files that stations send."""

import hashlib
import logging
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from typing import BinaryIO

from sqlalchemy import Connection, select

from inkscore.assessment.model import Assessment, item_named
from inkscore.files import MAX_SCAN
from inkscore.ids import derive_id
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.instructions import instructions_by_item
from inkscore.ingestion.ledger import enter
from inkscore.ingestion.opener import Opener
from inkscore.ingestion.pages import is_typed, not_deleted
from inkscore.ingestion.receipts import receipt_for
from inkscore.ingestion.withdrawal import outgrown_by, withdraw
from inkscore.refusals import DamagedError, InvalidError, NotFoundError, TakenError, check_names
from inkscore.storage.records import AnyRow
from inkscore.storage.tables import scans
from inkscore.storage.tombstones import refuse_while_deleting
from inkscore.storage.versions import CACHED, Versions
from inkscore.storage.workspace import Workspace
from inkscore.text import tidy_name
from inkscore.v1.events_pb2 import Instructions, Profile
from inkscore.v1.ingestion_service_pb2 import Receipt, ScanHeader
from inkscore.wording import count_of

log = logging.getLogger(__name__)


class Uploads:
    def __init__(self, workspace: Workspace, versions: Versions, opener: Opener, entered: Event) -> None:
        self._records, self._blobs = workspace.records, workspace.blobs
        self._versions, self._entered, self._opener = versions, entered, opener
        self._instructions = lru_cache(CACHED)(self._store_instructions)

    def take_in(self, header: ScanHeader, chunks: Iterable[bytes], uploader: str) -> Receipt:
        """The rows commit after the pages are stored, so an interrupted call leaves nothing half entered."""
        _check(header)
        assessment = self._versions.latest(header.assessment_id)
        claim = _claim(header, assessment)
        with self._records.read() as connection:
            refuse_while_deleting(connection, header.assessment_id)
            if known := _find(connection, header.assessment_id, header.request_id):
                return _repeated(connection, known, header, claim)
        # Two tries at once store the same blobs, and the lock lets one of them enter.
        key = derive_id(header.assessment_id, header.request_id, header.sha256)
        with TemporaryFile() as file:  # it has no name, so not even a kill leaves it behind
            _receive(header, chunks, file)
            stored = self._opener.store(file, key, claim, list(assessment.items), assessment.id)
        kept = not_deleted(stored)
        warnings = [
            f"{count_of(len(stored) - len(kept), 'page')} that an admin has deleted did not come in again"
        ]
        warnings = warnings if len(kept) < len(stored) else []
        if not kept:
            return Receipt(batch=header.batch or uploader, warnings=warnings)
        scan = {name: getattr(header, name) for name in ("assessment_id", "request_id", "source")}
        scan |= {"batch": header.batch or uploader, "uploader": uploader, "digest": header.sha256}
        by_item = self.instructions(header.assessment_id)
        with self._records.write((header.assessment_id, header.request_id)) as connection:
            refuse_while_deleting(connection, header.assessment_id)
            if known := _find(connection, header.assessment_id, header.request_id):
                return _repeated(connection, known, header, claim)
            scan_id = enter(connection, scan, claim, kept, by_item)
            withdraw(connection, outgrown_by(connection, scan_id))
            receipt = receipt_for(connection, scan_id)
        receipt.warnings.extend(warnings)
        self._entered.set()
        for page in kept:
            log.info("entered", extra={"page_id": page.id, "scan_id": scan_id})
        return receipt

    def receipt(self, assessment_id: str, request_id: str, only_from: str | None) -> Receipt:
        with self._records.read() as connection:
            known = _find(connection, assessment_id, request_id)
            if known and only_from in (None, known.uploader):
                return receipt_for(connection, known.id)
        raise NotFoundError("nothing was uploaded under this request id")

    def instructions(self, assessment_id: str) -> dict[str, Instructions]:
        state = self._versions.state(assessment_id)
        if not self._blobs.has(self._instructions(state.version, state.profile)[""].context_ref):
            self._instructions.cache_clear()  # the assessment was deleted, and has been put again
        return self._instructions(state.version, state.profile)

    def _store_instructions(self, version: str, profile: Profile) -> dict[str, Instructions]:
        return instructions_by_item(self._versions.load(version), profile, self._blobs)


def _check(header: ScanHeader) -> None:
    check_names(assessment_id=header.assessment_id, request_id=header.request_id, source=header.source)
    if header.batch:
        check_names(batch=header.batch)
    if not 0 <= header.size <= MAX_SCAN:
        raise InvalidError(f"the file has {header.size:,} bytes; the most is {MAX_SCAN:,}, so split it")
    if not re.fullmatch(r"[0-9a-f]{64}", header.sha256):
        raise InvalidError("sha256 should be the file's digest, as 64 lower-case hexadecimal digits")


def _claim(header: ScanHeader, assessment: Assessment) -> Claim | None:
    if is_typed(Path(header.source)):
        return None
    check_names(student=(student := header.student or Path(header.source).stem))
    if header.per_page and header.per_folder:
        raise InvalidError("per_page and per_folder exclude each other")
    if (item := item_named(assessment.items, tidy_name(header.item))) is None and header.item:
        raise InvalidError(f"item should be one of {', '.join(assessment.items)}")
    return Claim(tidy_name(student), item, header.per_page, header.per_folder)


def _receive(header: ScanHeader, chunks: Iterable[bytes], file: BinaryIO) -> None:
    digest = hashlib.sha256()
    for chunk in chunks:
        if file.tell() + len(chunk) > header.size:
            raise DamagedError("more bytes came than the header's size")
        file.write(chunk)
        digest.update(chunk)
    if digest.hexdigest() != header.sha256:
        raise DamagedError("what came does not match the header's sha256; send the whole file again")


def _find(connection: Connection, assessment_id: str, request_id: str) -> AnyRow | None:
    same = (scans.c.assessment_id == assessment_id, scans.c.request_id == request_id, scans.c.path.is_(None))
    return connection.execute(select(scans).where(*same)).first()


def _repeated(connection: Connection, known: AnyRow, header: ScanHeader, claim: Claim | None) -> Receipt:
    earlier = None if known.typed else Claim(known.student, known.item, known.per_page, known.per_folder)
    if (known.digest, earlier) != (header.sha256, claim):
        raise TakenError("this request id was used for another file, student or item")
    return receipt_for(connection, known.id)
