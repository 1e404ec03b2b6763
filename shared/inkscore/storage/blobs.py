"""Images, readings and models, stored by reference.

Everything about a page lies under its id, so that deleting the page deletes its data.
"""

from pathlib import Path
from typing import Self, TypeVar

from google.protobuf.message import Message
from obstore.exceptions import BaseError
from obstore.store import LocalStore, MemoryStore

from inkscore.ids import digest

Record = TypeVar("Record", bound=Message)


def page_ref(page_id: str, name: str) -> str:
    return f"pages/{page_id}/{name}"


class Blobs:
    """A blob is written whole or not at all."""

    def __init__(self, store: LocalStore | MemoryStore) -> None:
        self._store = store

    @classmethod
    def in_folder(cls, folder: Path) -> Self:
        return cls(LocalStore(folder, mkdir=True))

    @classmethod
    def in_memory(cls) -> Self:
        return cls(MemoryStore())

    def put(self, ref: str, content: bytes) -> str:
        try:
            self._store.put(ref, content)
        except BaseError as error:  # as an OSError, a full disk is an outage and not a bad page
            raise OSError(f"cannot store {ref}: {str(error).splitlines()[0]}") from error
        return ref

    def get(self, ref: str) -> bytes:
        try:
            return self._store.get(ref).bytes().to_bytes()
        except FileNotFoundError:
            raise FileNotFoundError(f"the workspace has lost {ref}; restore it, or start a new one") from None

    def has(self, ref: str) -> bool:
        try:
            self._store.head(ref)
        except FileNotFoundError:
            return False
        return True

    def save(self, ref: str, record: Message) -> str:
        return self.put(ref, record.SerializeToString())

    def save_version(self, kind: str, record: Message) -> str:
        """Store an immutable record under a reference that its content decides."""
        content = record.SerializeToString(deterministic=True)
        return self.put(f"{kind}/{digest(content)}.pb", content)

    def load(self, ref: str, kind: type[Record]) -> Record:
        return kind.FromString(self.get(ref))

    def delete_page(self, page_id: str) -> None:
        self._store.delete([blob["path"] for blob in self._store.list(page_ref(page_id, "")).collect()])
