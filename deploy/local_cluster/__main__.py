"""`make cluster`: runs until Ctrl-C, and keeps its data in the folder that it is given."""

import os
import shlex
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from inkscore.settings import PORTS, WEB_PORT
from local_cluster.programs import MissingError, is_free
from local_cluster.whole import new_admin_token, whole_system

KAFKA_PORT = 9092


def main(folder: Path) -> None:
    if taken := [port for port in (KAFKA_PORT, WEB_PORT, *PORTS.values()) if not is_free(port)]:
        sys.exit(f"port {taken[0]} is taken; is a cluster running already?")
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    folder.mkdir(parents=True, exist_ok=True)
    os.umask(0o077)
    with whole_system(folder, KAFKA_PORT, PORTS | {"dashboard": WEB_PORT}) as cluster:
        settings, token = folder / "admin.env", folder / "admin.token"
        if not token.exists():
            token.write_text(new_admin_token(cluster.env))
        env = cluster.env | cluster.client_env | {"INKSCORE_TOKEN": token.read_text()}
        settings.write_text("".join(f"export {name}={shlex.quote(value)}\n" for name, value in env.items()))
        print(f"Ready. Logs are in {folder / 'logs'}. In another terminal: source {settings}")
        print(f"The dashboard is at http://127.0.0.1:{cluster.web_port}/; sign in with the token in {token}")
        for name, port in cluster.metrics_ports.items():
            print(f"  {name}: http://127.0.0.1:{port}/metrics", flush=True)
        while True:
            time.sleep(1)
            while cluster.revived:
                print(f"{cluster.revived.pop()} ended, and was started again", flush=True)


if __name__ == "__main__":
    try:
        with suppress(KeyboardInterrupt):
            main(Path(sys.argv[1]).resolve())
    except (MissingError, RuntimeError) as error:
        sys.exit(str(error))
