"""No container runs here. Compose reads the files, and what they ask of inkscore must exist."""

import json
import os
import re
import subprocess

import pytest
from commands import inkscore

from inkscore.cli.server_commands import Service
from inkscore.settings import PORTS, PREFIX, ClientSettings, KafkaSettings, ServerSettings, Settings
from inkscore.storage.records import Records
from local_cluster.programs import ROOT, find

SETTINGS = {
    f"{PREFIX}{name.upper()}"
    for kind in (Settings, ServerSettings, KafkaSettings, ClientSettings)
    for name in kind.model_fields
}


def compose(*overrides, **env):
    files = [f"--file={ROOT / name}" for name in ("docker-compose.yml", *overrides)]
    command = [
        find("docker-compose", "run `make tools`"),
        "--env-file",
        os.devnull,
        *files,
        "config",
        "--format=json",
    ]
    return subprocess.run(command, capture_output=True, text=True, env={"PATH": os.environ["PATH"], **env})


def services(*overrides):
    result = compose(
        *overrides, POSTGRES_PASSWORD="p@ss/word", TLS_FOLDER="/etc/inkscore", TLS_HOST="marks.example"
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["services"]


@pytest.fixture(scope="module")
def default():
    return services()


def test_there_is_no_default_password(default):
    assert "choose a password" in compose().stderr


def test_everything_restarts_is_checked_and_listens_on_loopback(default):
    assert set(default) == {*Service, "kafka", "postgres"}
    for name, service in default.items():
        assert (service["restart"], bool(service["healthcheck"]["test"])) == ("unless-stopped", True)
        assert bool(service.get("volumes")) == (name != "dashboard")
        assert {port["host_ip"] for port in service.get("ports", [])} <= {"127.0.0.1"}
    assert {name: default[name]["ports"][0]["target"] for name in PORTS} == PORTS
    assert re.search(
        r"^USER [1-9]", (ROOT / default["query"]["build"]["dockerfile"]).read_text(), re.MULTILINE
    )


@pytest.mark.parametrize("name", Service)
def test_commands_and_settings_are_real(default, name, monkeypatch):
    service = default[name]
    assert service["command"] == ["service", name]
    for command in (service["command"], service["healthcheck"]["test"][2:]):
        assert inkscore(*command, "--help").exit_code == 0
    for variable, value in service["environment"].items():
        assert variable in {*SETTINGS, "PGPASSWORD"}
        monkeypatch.setenv(variable, value)
    settings = ServerSettings.read()
    settings.check_listeners()
    assert settings.metrics_port
    if name == Service.dashboard:
        assert service["ports"][0]["target"] == settings.web_port
        assert (settings.database_url, settings.blobs) == (None, None)
        addresses = ClientSettings.read().model_dump().items()
        assert {value for key, value in addresses if key.endswith("server")} == {
            f"{api}:{port}" for api, port in PORTS.items()
        }
        return
    assert settings.both_readers
    assert (
        f"://{KafkaSettings.read().kafka_servers}"
        in default["kafka"]["environment"]["KAFKA_ADVERTISED_LISTENERS"]
    )
    assert bool(settings.database_url) == (name not in ("segmentation", "recognition", "decoding"))
    if settings.database_url:
        Records.at(settings.database_url.get_secret_value()).close()


def test_the_overrides_add_a_gpu_and_open_only_what_has_tls():
    changed = services("deploy/compose.gpu.yml", "deploy/compose.tls.yml")
    assert changed["recognition"]["deploy"]["resources"]["reservations"]["devices"][0]["capabilities"] == [
        "gpu"
    ]
    opened = {
        name for name, one in changed.items() if any("host_ip" not in port for port in one.get("ports", []))
    }
    assert opened == {*PORTS, "dashboard"}
    for name in opened:
        assert {"INKSCORE_TLS_CERT", "INKSCORE_TLS_KEY"} <= changed[name]["environment"].keys() & SETTINGS
    called = changed["dashboard"]["environment"].items()
    assert {value for key, value in called if key.endswith("SERVER")} == {
        f"marks.example:{port}" for port in PORTS.values()
    }
    for name in PORTS:
        assert {volume["target"] for volume in changed[name]["volumes"]} == {
            "/tls",
            "/data/blobs",
            "/data/models",
        }


def test_the_manual_names_every_setting_and_no_other():
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    assert set(re.findall(rf"{PREFIX}[A-Z_]+", manual)) == SETTINGS
