from contextlib import closing

import pytest
from desk import Desk

from inkscore.roles import Role
from inkscore.rpc.guard import acting_as
from inkscore.rpc.tokens import Caller
from inkscore.storage.blobs import Blobs
from inkscore.storage.records import Records
from inkscore.storage.workspace import Workspace


@pytest.fixture
def desk(tmp_path):
    with closing(Records.in_file(tmp_path / "records")) as records, acting_as(Caller("Kim", Role.admin, ())):
        records.allow_readers_beside_writers()
        (workspace := Workspace(records, Blobs.in_memory())).prepare()
        yield Desk(workspace)
