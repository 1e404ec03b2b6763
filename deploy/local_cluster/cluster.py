"""inkscore's services as processes, and what a supervisor does for them."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import Event, Thread
from typing import Self

from inkscore.cli.server_commands import Service
from inkscore.monitoring.metrics import is_ready
from inkscore.settings import PORTS, ServerSettings
from local_cluster.programs import Program, free_port

COMMAND = (Path(sys.executable).with_name("inkscore"),)


class Cluster:
    """The broker and the database are the caller's, and `env` says where they are."""

    def __init__(self, logs: Path, env: Mapping[str, str], ports: Mapping[str, int] | None = None) -> None:
        self.env, self._logs, self._ended = dict(env), logs, Event()
        self.ports = dict(ports or {name: free_port() for name in PORTS})
        self.web_port = self.ports.pop("dashboard", 0) or free_port()
        self.services: dict[str, Program] = {}
        self.metrics_ports: dict[str, int] = {}
        self.revived: list[str] = []

    @property
    def client_env(self) -> dict[str, str]:
        variables = {
            "ingestion": "SERVER",
            "scoring": "MARKING_SERVER",
            "query": "QUERY_SERVER",
            "assembly": "ASSEMBLY_SERVER",
        }
        return {f"INKSCORE_{variables[name]}": f"127.0.0.1:{port}" for name, port in self.ports.items()}

    def add(self, service: str, name: str = "", command: Sequence[object] = COMMAND) -> Program:
        """Start a copy of a service. A further copy needs a name of its own."""
        name = name or service
        metrics = self.metrics_ports[name] = free_port()
        options = ["--port", self.ports.get(name) or free_port(), "--metrics-port", metrics]
        env = self.env
        if service == Service.dashboard:
            options += ["--web-port", self.web_port if name == service else free_port()]
            env = env | self.client_env
        self.services[name] = Program(
            [*command, "service", service, *options],
            self._logs / f"{name}.log",
            lambda: is_ready(ServerSettings(metrics_port=metrics)),
            env,
        ).start()
        return self.services[name]

    def start(self) -> Self:
        """Every service that has not been added yet."""
        for service in Service:
            if service not in self.services:
                self.add(service.value)
        for program in self.services.values():
            program.wait_until_ready()
        return self

    def __enter__(self) -> Self:
        self._supervisor = Thread(target=self._supervise)
        self._supervisor.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._supervisor.join()
        for wait in (False, True):
            for program in self.services.values():
                program.stop(wait=wait)

    def _supervise(self) -> None:
        while not self._ended.wait(0.5):
            self.revived += [name for name, program in list(self.services.items()) if program.revive()]
