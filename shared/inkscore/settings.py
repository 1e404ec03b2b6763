"""Settings, from `INKSCORE_*` environment variables. `docs/cluster.md` explains each."""

import ssl
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, FilePath, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from inkscore.errors import InkscoreError

PREFIX = "INKSCORE_"
PORTS = {"ingestion": 50051, "scoring": 50052, "query": 50053, "assembly": 50054}
WEB_PORT = 8750

Port = Annotated[int, Field(ge=1, le=65535)]


def _listed(names: object) -> object:
    return names.replace(",", " ").split() if isinstance(names, str) else names


class _Environment(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True)

    @classmethod
    def read(cls, **given: Any) -> Self:
        """Values that are given, and not None, come before the environment's."""
        try:
            return cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            found = (f"{PREFIX}{str(one['loc'][0]).upper()}: {one['msg']}" for one in error.errors())
            raise InkscoreError("\n".join(found)) from None


class Settings(_Environment):
    models: Path | None = None
    """A folder of `<org>/<name>/` model folders, looked at before the hub."""
    adapted: FilePath | None = None
    """What `inkscore adapt` wrote."""


class ServerSettings(_Environment):
    host: str = "127.0.0.1"
    port: Port | None = None
    metrics_port: Port | None = None
    web_port: Port = WEB_PORT
    web_hosts: Annotated[list[str], NoDecode, BeforeValidator(_listed)] = []
    tls_cert: FilePath | None = None
    tls_key: FilePath | None = None
    plaintext: bool = False
    database_url: SecretStr | None = None
    blobs: str | None = None
    pages_in_flight: PositiveInt = 64
    stuck_seconds: PositiveInt = 1800
    both_readers: bool = False

    def check_listeners(self) -> None:
        if bool(self.tls_cert) != bool(self.tls_key):
            raise InkscoreError(f"set both {PREFIX}TLS_CERT and {PREFIX}TLS_KEY, or neither")
        if not (self.tls_cert or self.plaintext or is_loopback(self.host)):
            raise InkscoreError(
                f"on {self.host}, tokens and students' work would cross the network in the clear; set "
                f"{PREFIX}TLS_CERT and {PREFIX}TLS_KEY, or {PREFIX}PLAINTEXT=true if the network is private"
            )
        self.tls_context()

    def tls_context(self) -> ssl.SSLContext | None:
        if not self.tls_cert:
            return None
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            context.load_cert_chain(self.tls_cert, self.tls_key, password="")
        except OSError:
            raise InkscoreError(
                f"{PREFIX}TLS_CERT and {PREFIX}TLS_KEY should be a readable PEM pair with no password"
            ) from None
        return context


class KafkaSettings(_Environment):
    kafka_servers: str = "127.0.0.1:9092"
    kafka_prefix: Annotated[str, Field(pattern=r"^[A-Za-z0-9.-]+$")] = "inkscore"
    kafka_partitions: PositiveInt = 12
    kafka_session_seconds: Annotated[int, Field(ge=3, le=120)] = 15
    kafka_tls: bool = False
    kafka_ca_file: FilePath | None = None
    kafka_cert_file: FilePath | None = None
    kafka_key_file: FilePath | None = None
    kafka_sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] = "SCRAM-SHA-512"
    kafka_username: str | None = None
    kafka_password: SecretStr | None = None


class ClientSettings(_Environment):
    server: str = f"127.0.0.1:{PORTS['ingestion']}"
    marking_server: str | None = None
    query_server: str | None = None
    assembly_server: str | None = None
    token: SecretStr | None = None
    ca_file: FilePath | None = None
    plaintext: bool = False


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


def address_of(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
