"""`inkscore init`."""

from importlib.resources import files
from pathlib import Path

from inkscore.cli.terminal import say
from inkscore.errors import InkscoreError


def write_starter(folder: Path) -> None:
    starter = {
        folder / file.name: file.read_bytes() for file in (files("inkscore.cli") / "starter").iterdir()
    }
    if taken := next((path for path in starter if path.exists()), None):
        raise InkscoreError(f"{taken} exists already; name another folder")
    (folder / "scans").mkdir(parents=True, exist_ok=True)
    for path, content in starter.items():
        path.write_bytes(content)
    assessment, scans = folder / "assessment.yaml", folder / "scans"
    say(f"Edit {assessment}, put one scan for each student in {scans}, and run:")
    say(f'  inkscore grade "{assessment}" "{scans}" --out "{folder / "results"}"')
