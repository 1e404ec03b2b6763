"""Real servers: Apache Kafka, PostgreSQL, and rclone as an S3 server."""

import secrets
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest
import trustme
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)
from systems import served, system_of

from local_cluster import kafka, postgres
from local_cluster.cluster import Cluster
from local_cluster.programs import Program, find, free_port, listens


@dataclass
class Backends:
    broker: Program
    database: Program
    url: str
    plain: str
    secured: dict

    def new_database(self):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {(name := f'test_{uuid4().hex}')}")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def cluster(self, folder, **env):
        """Not yet started, with a database and topics of its own."""
        defaults = {
            "INKSCORE_DATABASE_URL": self.new_database(),
            "INKSCORE_BLOBS": str(folder / "blobs"),
            "INKSCORE_KAFKA_SERVERS": self.plain,
            "INKSCORE_KAFKA_PREFIX": f"test-{uuid4().hex[:8]}",
            "INKSCORE_KAFKA_PARTITIONS": "3",
            "INKSCORE_KAFKA_SESSION_SECONDS": "6",
            "PLAIN_KAFKA": self.plain,
        }
        return Cluster(folder, defaults | env)


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("tls"), trustme.CA()
    server = authority.issue_cert("127.0.0.1")
    authority.cert_pem.write_to_path(folder / "ca.pem")
    server.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    key = load_pem_private_key(server.private_key_pem.bytes(), None)  # Kafka reads PKCS #8 only
    (folder / "key.pem").write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    (folder / "both.pem").write_bytes((folder / "key.pem").read_bytes() + (folder / "cert.pem").read_bytes())
    return folder


@pytest.fixture(scope="session")
def backends(certificates):
    password, port, secure = secrets.token_hex(8), free_port(), f"127.0.0.1:{free_port()}"
    module = "org.apache.kafka.common.security.plain.PlainLoginModule"
    security = {
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": certificates / "both.pem",
        "listener.name.sasl_ssl.sasl.enabled.mechanisms": "PLAIN",
        "listener.name.sasl_ssl.plain.sasl.jaas.config": f'{module} required user_inkscore="{password}";',
    }
    secured = {
        "INKSCORE_KAFKA_SERVERS": secure,
        "INKSCORE_KAFKA_CA_FILE": str(certificates / "ca.pem"),
        "INKSCORE_KAFKA_SASL_MECHANISM": "PLAIN",
        "INKSCORE_KAFKA_USERNAME": "inkscore",
        "INKSCORE_KAFKA_PASSWORD": password,
    }
    # Not under pytest's own folder, which PostgreSQL's user could not enter.
    with tempfile.TemporaryDirectory(prefix="inkscore-test-") as name, ExitStack() as stack:
        (Path(name) / "logs").mkdir()
        database, url = postgres.server(Path(name), free_port())
        broker = kafka.broker(Path(name), port, f"SASL_SSL://{secure}", security)
        for program in (broker, database):
            stack.callback(program.start().stop)
        for program in (broker, database):
            program.wait_until_ready()
        yield Backends(broker, database, url, f"127.0.0.1:{port}", secured)


@contextmanager
def s3(folder):
    (folder / "s3/school").mkdir(parents=True)
    port, secret = free_port(), secrets.token_hex(8)
    command = [
        find("rclone", "run `make tools`"),
        "serve",
        "s3",
        folder / "s3",
        "--addr",
        f"127.0.0.1:{port}",
    ]
    program = Program([*command, "--auth-key", f"test,{secret}"], folder / "s3.log", lambda: listens(port))
    try:
        program.start().wait_until_ready()
        yield {
            "INKSCORE_BLOBS": "s3://school/inkscore",
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "AWS_ALLOW_HTTP": "true",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": secret,
        }
    finally:
        program.stop()


@pytest.fixture(scope="module", params=["serve", "cluster"])
def system(request, tmp_path_factory):
    """Each runner in turn. The cluster keeps its blobs in S3, and reaches Kafka through TLS and SASL."""
    folder = tmp_path_factory.mktemp(request.param)
    with ExitStack() as stack:
        if request.param == "serve":
            yield stack.enter_context(served(folder))
        else:
            backends = request.getfixturevalue("backends")
            cluster = backends.cluster(folder, **backends.secured, **stack.enter_context(s3(folder)))
            yield stack.enter_context(system_of(stack.enter_context(cluster).start()))
