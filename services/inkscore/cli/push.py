"""`inkscore push`."""

from collections import Counter
from collections.abc import Sequence

from inkscore.cli.calls import PATIENCE, connected
from inkscore.cli.clutter import is_result, without_assessments
from inkscore.cli.station import Destination, Station, page_count, warn_of_failures
from inkscore.cli.terminal import progress_bars, say, warn
from inkscore.errors import InkscoreError, UnreadableError
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.files import InputFile, find_files
from inkscore.wording import count_of


def push_files(inputs: Sequence[str], destination: Destination) -> bool:
    """Returns whether the server has every file, and could open every page."""
    files = without_assessments(find_files(inputs, is_result))
    tally: Counter[str] = Counter()
    with connected() as client, progress_bars() as bars:
        station = Station(client, destination, PATIENCE)
        _refuse_namesakes(files, station)
        for file in bars.track(files, description="Sending files"):
            try:
                header = station.header(file)
                known = station.receipt(header)
                receipt = known or station.send(header, file)
            except UnreadableError as error:
                warn(f"{file.source}: not sent: {error}")
                tally["refused"] += 1
                continue
            tally["known" if known else "sent"] += 1
            tally["pages"] += 0 if known else page_count(receipt)
            tally["failed"] += warn_of_failures(receipt, header.source)
    say(
        f"Sent {count_of(tally['sent'], 'file')} with {count_of(tally['pages'], 'page')}; "
        f"{tally['known']:,} there already, {tally['refused']:,} not sent."
    )
    return not (tally["refused"] or tally["failed"])


def _refuse_namesakes(files: Sequence[InputFile], station: Station) -> None:
    """`6a/sam.pdf` and `6b/sam.pdf` are two children, and must not become one."""
    first: dict[Claim, InputFile] = {}
    for file in files:
        if claim := station.claim(file):
            other = first.setdefault(claim, file)
            if other.path.parent.resolve() != file.path.parent.resolve():
                raise InkscoreError(
                    f"{other.source} and {file.source} would both be the student {claim.student!r}; "
                    "push the folder that holds both, or rename one"
                )
