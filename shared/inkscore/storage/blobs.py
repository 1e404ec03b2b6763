"""Images, readings and models, stored by reference.

Everything about a page lies under its id, so that deleting the page deletes its data. A tombstone is
written first, and looked for after each write: so whichever of a deletion and a stage comes second clears up.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Self, TypeVar

from google.protobuf.message import Message
from obstore.exceptions import BaseError, InvalidPathError
from obstore.store import LocalStore, MemoryStore, S3Store

from inkscore.errors import DISK_HINT, DeletedPageError, InkscoreError, LostBlobError
from inkscore.ids import digest

Record = TypeVar("Record", bound=Message)

# Tells a blob that is lost from a store that is away: an unmounted share looks like an empty folder.
LABEL = "label.txt"
S3_RETRY = timedelta(seconds=10)  # longer outages are the caller's to wait out
# The client gives a whole request 30 seconds, in which a slow line never gets a large blob through.
S3_TIMEOUTS = {"AWS_TIMEOUT": "10m", "AWS_READ_TIMEOUT": "30s"}
PAGES, TOMBSTONES = "pages", "deleted"


def page_ref(page_id: str, name: str) -> str:
    return f"{PAGES}/{page_id}/{name}"


class Blobs:
    """A blob is written whole or not at all. A fault of the store is an OSError."""

    def __init__(self, store: LocalStore | MemoryStore | S3Store, folder: Path | None = None) -> None:
        self._store, self._folder = store, folder

    @classmethod
    def in_folder(cls, folder: Path) -> Self:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return cls(LocalStore(folder.absolute()), folder.absolute())

    @classmethod
    def in_memory(cls) -> Self:
        blobs = cls(MemoryStore())
        blobs.label()
        return blobs

    @classmethod
    def at(cls, place: str) -> Self:
        """A folder, or `s3://bucket/prefix` with the usual `AWS_*` variables."""
        if place.startswith("s3://"):
            # As variables, since options given here would displace all the operator's, such as a proxy.
            os.environ.update(S3_TIMEOUTS | os.environ)
            return cls(S3Store.from_url(place, retry_config={"retry_timeout": S3_RETRY}))
        if "://" in place:
            raise InkscoreError(f"{place} is neither a folder nor an s3:// address")
        return cls.in_folder(Path(place))

    def label(self) -> None:
        if not self.has(LABEL):
            self.put(LABEL, b"This is inkscore's store. It holds students' work.\n")

    def check_label(self) -> None:
        if not self.has(LABEL):
            raise OSError(f"the blob store has no {LABEL}; is it mounted, and the same for every service?")

    def put(self, ref: str, content: bytes, *, durable: bool = True) -> str:
        with _faults(f"store {ref}", f"; {DISK_HINT}" if self._folder else ""):
            # In one piece: the parts of an upload that was cut short stay in S3, where no listing shows them.
            self._store.put(ref, content, use_multipart=False)
        self._refuse_deleted(ref)
        if durable and self._folder:
            _flush(self._folder, ref)
            self.check_label()  # or it has gone into the folder under an unmounted share
        return ref

    def get(self, ref: str) -> bytes:
        try:
            with _faults(f"read {ref}"):
                return self._store.get(ref).bytes().to_bytes()
        except FileNotFoundError:
            self.check_label()
            self._refuse_deleted(ref)
            raise LostBlobError(f"the workspace has lost {ref}; restore it from a backup") from None

    def has(self, ref: str) -> bool:
        """An empty blob does not count: a power cut can leave one."""
        try:
            with _faults(f"read {ref}"):
                return self._store.head(ref)["size"] > 0
        except FileNotFoundError:
            return False

    def save(self, ref: str, record: Message) -> str:
        return self.put(ref, record.SerializeToString())

    def save_version(self, kind: str, record: Message) -> str:
        """Store an immutable record under a reference that its content decides."""
        content = record.SerializeToString(deterministic=True)
        ref = f"{kind}/{digest(content)}.pb"
        return ref if self.has(ref) else self.put(ref, content)

    def load(self, ref: str, kind: type[Record]) -> Record:
        return kind.FromString(self.get(ref))

    def written_under(self, prefix: str) -> dict[str, datetime]:
        with _faults(f"list {prefix}"):
            return {blob["path"]: blob["last_modified"] for blob in self._store.list(prefix).collect()}

    def delete(self, ref: str) -> None:
        with suppress(FileNotFoundError), _faults(f"delete {ref}"):
            self._store.delete(ref)

    def delete_under(self, prefix: str) -> None:
        if not self._folder:
            for ref in self.written_under(prefix):
                self.delete(ref)
        elif (folder := self._folder / prefix).exists():
            shutil.rmtree(folder)  # with any half-written file, which obstore would not list

    def delete_page(self, page_id: str) -> None:
        self.delete_under(page_ref(page_id, ""))

    def page_ids(self) -> list[str]:
        with _faults(f"list {PAGES}"):
            return [Path(one).name for one in self._store.list_with_delimiter(PAGES)["common_prefixes"]]

    def bury(self, key: str) -> None:
        """Leave a tombstone, for a page's id or for one of `tombstones.py`."""
        self.put(f"{TOMBSTONES}/{key}", b"\n")

    def unbury(self, key: str) -> None:
        self.delete(f"{TOMBSTONES}/{key}")

    def is_buried(self, key: str) -> bool:
        return self.has(f"{TOMBSTONES}/{key}")

    def _refuse_deleted(self, ref: str) -> None:
        kind, _, rest = ref.partition("/")
        if kind == PAGES and self.is_buried(page_id := rest.partition("/")[0]):
            self.delete_page(page_id)
            raise DeletedPageError("the page has been deleted")


@contextmanager
def _faults(action: str, hint: str = "") -> Iterator[None]:
    try:
        yield
    except InvalidPathError:
        raise  # the fault of whoever made the reference
    except BaseError as error:
        raise OSError(f"cannot {action}: {str(error).splitlines()[0]}{hint}") from error


def _flush(folder: Path, ref: str) -> None:
    """obstore leaves a file in the operating system's cache. Windows cannot flush a folder."""
    folders = [(folder / parent, os.O_RDONLY) for parent in Path(ref).parents if os.name == "posix"]
    for path, mode in [(folder / ref, os.O_RDWR), *folders]:
        descriptor = os.open(path, mode)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
