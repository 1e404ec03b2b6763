"""`inkscore read`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from inkscore.assessment.text_files import read_text
from inkscore.cli.reading import read_scans
from inkscore.cli.terminal import progress_bars, say, warn
from inkscore.errors import InkscoreError, UnreadableError
from inkscore.ingestion.files import find_files
from inkscore.recognition.readers import Readers
from inkscore.v1.page_pb2 import Context, Flag, Line, Transcript, Word
from inkscore.v1.results_pb2 import PageResult
from inkscore.wording import box_fields, count_of, flagged, name_of, place_of


def print_transcripts(
    paths: Sequence[str], *, as_json: bool, lines: bool, context: Path | None, profile: str
) -> bool:
    """Returns whether every page was read."""
    files = find_files(paths)
    read = failed = 0
    # On a terminal the transcripts themselves show the progress.
    with progress_bars(shown=not sys.stdout.isatty()) as bars:
        bar = bars.add_task("Reading files", total=len(files))
        for page in read_scans(
            [file.path for file in files], Readers(), profile, _context(context), lines=lines
        ):
            source = files[page.scan].source
            place = place_of(PageResult(source=source, position=page.position))
            bars.update(bar, completed=page.scan)
            if page.transcript is None:
                failed += 1
                warn(f"{place}: {page.failure}")
                continue
            read += 1
            if as_json:
                print(
                    json.dumps({"source": source, "page": page.position} | _page(page.transcript)), flush=True
                )
                continue
            if len(files) > 1 or page.position > 1:
                say(f"==> {place} <==")
            say("\n".join(line.text for line in page.transcript.lines))
            if page.transcript.flags:
                warn(f"{place}: {flagged(page.transcript.flags)}")
        bars.update(bar, completed=len(files))
    if failed or read > 1:
        warn(f"{count_of(read, 'page')} read, {failed:,} failed.")
    return not failed


def _context(path: Path | None) -> Context:
    try:
        return Context(texts=[read_text(path)] if path else [])
    except UnreadableError as error:
        raise InkscoreError(f"{path}: {error}") from None


def _page(transcript: Transcript) -> dict[str, object]:
    return {
        "text": "\n".join(line.text for line in transcript.lines),
        "literal": "\n".join(line.literal for line in transcript.lines),
        "width": transcript.width,
        "height": transcript.height,
        "quarter_turns": transcript.quarter_turns,
        "flags": [name_of(Flag, flag) for flag in transcript.flags],
        "readers": list(transcript.readers),
        "lines": [
            _placed(line)
            | {
                "literal": line.literal,
                "words": [_placed(word) for word in line.words],
                "crossed_out": [_placed(word) for word in line.crossed_out],
            }
            for line in transcript.lines
        ],
        "printed": [{"literal": line.literal, "box": box_fields(line.box)} for line in transcript.printed],
    }


def _placed(part: Line | Word) -> dict[str, object]:
    return {"text": part.text, "box": box_fields(part.box), "confidence": round(part.confidence, 3)}
