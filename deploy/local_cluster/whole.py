"""A broker, a database and every service, in one folder."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from local_cluster import kafka, postgres
from local_cluster.cluster import COMMAND, Cluster
from local_cluster.programs import free_port, run


@contextmanager
def whole_system(folder: Path, kafka_port: int, ports: Mapping[str, int] | None = None) -> Iterator[Cluster]:
    (folder / "logs").mkdir(parents=True, exist_ok=True)
    database, url = postgres.server(folder, free_port())
    with ExitStack() as stack:
        backends = (kafka.broker(folder, kafka_port), database)
        for backend in backends:
            stack.callback(backend.start().stop)
        for backend in backends:
            backend.wait_until_ready()
        env = {
            "INKSCORE_DATABASE_URL": url,
            "INKSCORE_BLOBS": str(folder / "blobs"),
            "INKSCORE_KAFKA_SERVERS": f"127.0.0.1:{kafka_port}",
        }
        yield stack.enter_context(Cluster(folder / "logs", env, ports)).start()


def new_admin_token(env: Mapping[str, str], *options: object) -> str:
    command = [*COMMAND, "token", "create", "admin", "--role", "admin", *options]
    return run(command, env=os.environ | dict(env)).strip()
