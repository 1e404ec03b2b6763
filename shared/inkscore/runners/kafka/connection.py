"""How clients reach the brokers."""

from typing import Any

from aiokafka.helpers import create_ssl_context
from faust import SASLCredentials, SSLCredentials
from faust.transport.drivers.aiokafka import credentials_to_aiokafka_auth

from inkscore.errors import InkscoreError
from inkscore.settings import PREFIX, KafkaSettings, is_loopback


class BrokerError(InkscoreError):
    def __init__(self, error: Exception) -> None:
        super().__init__(f"Kafka does not answer, or refuses: {error!r}")


def servers(settings: KafkaSettings) -> list[str]:
    return [server.strip() for server in settings.kafka_servers.split(",")]


def credentials(settings: KafkaSettings) -> SASLCredentials | SSLCredentials | None:
    context = None
    if settings.kafka_tls or settings.kafka_ca_file or settings.kafka_cert_file:
        context = create_ssl_context(
            cafile=settings.kafka_ca_file, certfile=settings.kafka_cert_file, keyfile=settings.kafka_key_file
        )
    if bool(settings.kafka_username) != bool(settings.kafka_password):
        raise InkscoreError(f"set both {PREFIX}KAFKA_USERNAME and {PREFIX}KAFKA_PASSWORD, or neither")
    if not settings.kafka_password:
        return context and SSLCredentials(context)
    local = all(is_loopback(server.rpartition(":")[0]) for server in servers(settings))
    if settings.kafka_sasl_mechanism == "PLAIN" and not (context or local):
        raise InkscoreError(f"SASL PLAIN sends the password in the clear; set {PREFIX}KAFKA_TLS=true")
    return SASLCredentials(
        username=settings.kafka_username,
        password=settings.kafka_password.get_secret_value(),
        mechanism=settings.kafka_sasl_mechanism,
        ssl_context=context,
    )


def client_options(settings: KafkaSettings) -> dict[str, Any]:
    """For aiokafka's clients: the same as Faust gives its own."""
    return {"bootstrap_servers": servers(settings), **credentials_to_aiokafka_auth(credentials(settings))}
