"""A PostgreSQL server of its own, on loopback and with a random password."""

import os
import secrets
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

from local_cluster.programs import Program, find, run

USER = "inkscore"


def server(folder: Path, port: int) -> tuple[Program, str]:
    """Not yet started; and its address."""
    programs = Path(find("initdb", "install PostgreSQL's server, or run `make tools`")).resolve().parent
    home = folder / "postgres"
    data, secret = home / "data", home / "password"
    # PostgreSQL refuses to run as root.
    account: dict[str, Any] = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
    if not data.exists():
        home.mkdir(mode=0o700, exist_ok=True)
        secret.write_text(secrets.token_hex(16))
        if account:
            folder.chmod(0o711)
            for path in (home, secret):
                shutil.chown(path, "nobody")
        options = [
            f"--username={USER}",
            f"--pwfile={secret}",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",
        ]
        run([programs / "initdb", *options, data], cwd=home, **account)

    def is_ready() -> bool:
        probe = [str(programs / "pg_isready"), "--quiet", "--host=127.0.0.1", f"--port={port}"]
        return subprocess.run(probe, check=False).returncode == 0

    command = [programs / "postgres", "-D", data, "-h", "127.0.0.1", "-p", port, "-k", ""]
    program = Program(
        command, folder / "logs/postgres.log", is_ready, stop_signal=signal.SIGINT, cwd=home, **account
    )
    return program, f"postgresql://{USER}:{secret.read_text()}@127.0.0.1:{port}/postgres"
