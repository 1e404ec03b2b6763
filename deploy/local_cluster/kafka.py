"""One Apache Kafka broker, from Apache's Maven artifacts."""

import base64
import shutil
import uuid
from collections.abc import Mapping
from pathlib import Path

from local_cluster.programs import ROOT, Program, find, free_port, listens, run

JARS = ROOT / ".cache/kafka"
POM = ROOT / "deploy/pom.xml"
# Small and quick to start, at some cost in top speed.
JAVA_OPTIONS = ("-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dlog4j2.level=WARN")


def broker(folder: Path, port: int, listener: str = "", extra: Mapping[str, object] | None = None) -> Program:
    """Not yet started. `listener` is a further one, as in SASL_SSL://127.0.0.1:9094; `extra` sets it up."""
    java = [find("java", "Kafka needs Java 17"), *JAVA_OPTIONS, "-cp", _jars() / "*"]
    plain, controller = f"PLAINTEXT://127.0.0.1:{port}", f"127.0.0.1:{free_port()}"
    clients = ",".join(filter(None, (plain, listener)))
    properties = {
        "process.roles": "broker,controller",
        "node.id": 1,
        "controller.quorum.voters": f"1@{controller}",
        "controller.listener.names": "CONTROLLER",
        "listeners": f"{clients},CONTROLLER://{controller}",
        "advertised.listeners": clients,
        "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT",
        "log.dirs": folder / "kafka",
        "auto.create.topics.enable": "false",
        "offsets.topic.replication.factor": 1,
        "offsets.topic.num.partitions": 4,
        "group.initial.rebalance.delay.ms": 0,
        "broker.session.timeout.ms": 4000,  # how long a restarted broker waits for its former self to expire
        "broker.heartbeat.interval.ms": 500,
        "log.cleaner.dedupe.buffer.size": 2**23,
        **(extra or {}),
    }
    settings = folder / "kafka.properties"
    settings.write_text("".join(f"{name}={value}\n" for name, value in properties.items()))
    if not (folder / "kafka/meta.properties").exists():
        identity = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
        formatting = [*java, "kafka.tools.StorageTool", "format", f"--cluster-id={identity}", "-c", settings]
        run(formatting)
    return Program([*java, "kafka.Kafka", settings], folder / "logs/kafka.log", lambda: listens(port))


def _jars() -> Path:
    stamp = JARS / POM.name
    if not (stamp.exists() and stamp.read_bytes() == POM.read_bytes()):
        shutil.rmtree(JARS, ignore_errors=True)
        maven = [find("mvn", "Maven fetches Kafka"), "--quiet", "--batch-mode", "--file", POM]
        goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={JARS}"]
        run([*maven, *goal])
        stamp.write_bytes(POM.read_bytes())
    return JARS
