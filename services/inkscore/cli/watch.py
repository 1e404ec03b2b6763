"""`inkscore watch`. It looks again and again, since a scanner's network share tells nobody of changes."""

import math
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from inkscore.cli.calls import connected
from inkscore.cli.clutter import is_result, without_assessments
from inkscore.cli.station import Destination, Station, page_count, warn_of_failures
from inkscore.cli.terminal import say, warn
from inkscore.errors import InkscoreError, UnreadableError
from inkscore.ingestion.files import InputFile, files_in
from inkscore.ingestion.formats import is_whole
from inkscore.ingestion.pages import is_typed
from inkscore.wording import count_of

LONGEST_PAUSE = 1  # seconds between looks
# In settling times. A file that never parses is then sent all the same, to put its failure on record.
GIVEN_UP_AFTER = 20
UNFINISHED = (".tmp", ".part", ".partial", ".crdownload")


@dataclass
class _Sighting:
    state: tuple[int, ...]
    due: float
    broken: bool = False
    problem: str = ""


def watch_folder(folder: Path, destination: Destination, settle: float) -> NoReturn:
    if not folder.is_dir():
        raise InkscoreError(f"{folder}: there is no such folder")
    with connected() as client:
        watch = _Watch(Station(client, destination, math.inf), settle)
        say(f"Watching {folder}")
        while True:
            watch.look(folder)
            time.sleep(min(settle, LONGEST_PAUSE))


@dataclass
class _Watch:
    station: Station
    settle: float
    seen: dict[InputFile, _Sighting] = field(default_factory=dict)
    unreachable: set[Path] = field(default_factory=set)

    def look(self, folder: Path) -> None:
        before, self.seen = self.seen, {}
        for file in self._files(folder):
            state, known = _state(file.path), before.get(file)
            self.seen[file] = (
                known if known and known.state == state else _Sighting(state, time.monotonic() + self.settle)
            )
        if due := [
            (file, sighting) for file, sighting in self.seen.items() if sighting.due <= time.monotonic()
        ]:
            self.station.learn_items()
        for file, sighting in due:
            try:
                self._send(file, sighting)
            except UnreadableError as error:
                if sighting.problem != str(error):
                    warn(f"{file.source}: not sent: {error}")
                sighting.problem, sighting.due = str(error), time.monotonic() + GIVEN_UP_AFTER * self.settle

    def _send(self, file: InputFile, sighting: _Sighting) -> None:
        header = self.station.header(file)
        if self.station.receipt(header) is None:
            if not (sighting.broken or is_typed(file.path) or is_whole(file.path)):
                sighting.broken, sighting.due = True, time.monotonic() + GIVEN_UP_AFTER * self.settle
                return
            if _state(file.path) != sighting.state:
                return  # the next look starts its wait afresh
            receipt = self.station.send(header, file)
            say(f"Sent {file.source}: {count_of(page_count(receipt), 'page')}")
            warn_of_failures(receipt, header.source)
        sighting.due = math.inf

    def _files(self, folder: Path) -> list[InputFile]:
        errors: dict[Path, OSError] = {}
        files = without_assessments(files_in(folder, _is_left_out, errors.__setitem__))
        for path in errors.keys() - self.unreachable:
            warn(f"{path} cannot be read ({errors[path].strerror}); still trying")
        self.unreachable = set(errors)
        return files


def _is_left_out(path: Path) -> bool:
    return path.suffix.lower() in UNFINISHED or is_result(path)


def _state(path: Path) -> tuple[int, ...]:
    """The inode and change time show a new file under an old name."""
    try:
        stat = path.stat()
    except OSError as error:
        return (error.errno or 0,)  # if it stays so, trying to send it says why
    return (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino)
