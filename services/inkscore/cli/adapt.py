"""`inkscore adapt`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from rapidfuzz.distance import Levenshtein

from inkscore.assessment.tables import Row, read_table
from inkscore.cli.folder import reached
from inkscore.cli.map import only_page
from inkscore.cli.reading import read_scans
from inkscore.cli.terminal import progress_bars, say, warn
from inkscore.ctc.beam import START, Search, search
from inkscore.ctc.head import Head
from inkscore.decoding.language import Language
from inkscore.decoding.mapping import map_transcript
from inkscore.errors import InkscoreError, UnreadableError
from inkscore.recognition.adaptation import fit_head
from inkscore.recognition.adapted import save_adapted
from inkscore.recognition.readers import Readers
from inkscore.text import words_of
from inkscore.v1.page_pb2 import Context
from inkscore.wording import count_of

FOLDS = 3  # groups of writers, each left out in turn
MIN_LINES, MAX_ROWS = 60, 5_000
MISMATCH = 0.3  # mean fit of a line's words, below which the transcript is of some other line
SURE = 2  # standard errors by which the gain must be above nothing


@dataclass(frozen=True)
class _Line:
    frames: bytes
    text: str
    writer: str
    page: str
    """The digest of its image."""


def adapt_reader(
    table: Path | None, out: Path, assessment_id: str, folder: Path | None, *, lines: bool
) -> bool:
    """Returns whether it was better, and so was written."""
    if out.exists() or not out.parent.is_dir():
        raise InkscoreError(f"{out} should be a new file in a folder that exists")
    if not (table or assessment_id or folder):
        raise InkscoreError("give a table of transcripts, or --assessment or --folder for corrected lines")
    rows, readers = _rows(table) if table else [], Readers(adapted=False)
    found = list(_mapped_lines(rows, table, readers, lines)) if table else []
    if assessment_id or folder:
        found += _corrected_lines(assessment_id, folder, readers)
    writers = sorted({line.writer for line in found})
    if len(found) < MIN_LINES or len(writers) < FOLDS:
        have = f"{count_of(len(found), 'usable line')} by {count_of(len(writers), 'writer')}"
        raise InkscoreError(f"found {have}; it takes {MIN_LINES} lines and {FOLDS} writers to check a gain")
    head, before, after = readers.characters.head, [], []
    with progress_bars() as bars:
        for fold in bars.track(range(FOLDS), description="Checking on writers left out"):
            left_out = set(writers[fold::FOLDS])
            fitted = fit_head(
                head, [(line.frames, line.text) for line in found if line.writer not in left_out]
            )
            before += _errors(head, [line for line in found if line.writer in left_out])
            after += _errors(fitted, [line for line in found if line.writer in left_out])
    words = sum(len(words_of(line.text)) for line in found)
    say(f"{count_of(len(found), 'line')} by {count_of(len(writers), 'writer')}.")
    say(f"Words misread, on writers left out: {sum(before) / words:.1%}; adapted, {sum(after) / words:.1%}.")
    gains = [old - new for old, new in zip(before, after, strict=True)]
    if sum(gains) <= SURE * sum(gain**2 for gain in gains) ** 0.5:
        say("That is no clear gain, so nothing was written. More lines, by more writers, may help.")
        return False
    fitted = fit_head(head, [(line.frames, line.text) for line in found])
    pages = tuple(sorted({line.page for line in found}))
    save_adapted(out, readers.characters.identity, replace(fitted, fitted_to=pages))
    say(f"To use it, set INKSCORE_ADAPTED to {out.resolve()}")
    return True


def _rows(table: Path) -> list[Row]:
    columns = ["scan", "text", "writer"]
    try:
        rows = read_table(table, columns, [[name] for name in columns], most=MAX_ROWS)
    except UnreadableError as error:
        raise InkscoreError(f"{table}: {error}") from None
    for row in rows:
        if problem := row.problem or next(
            (f"it has no {name}" for name in columns if not row.cells[name]), ""
        ):
            raise InkscoreError(f"{table}, row {row.number}: {problem}")
    return rows


def _mapped_lines(rows: Sequence[Row], table: Path, readers: Readers, lines: bool) -> Iterator[_Line]:
    scans = [table.parent / row.cells["scan"] for row in rows]
    for number, pages in groupby(
        read_scans(scans, readers, "fast", Context(), lines=lines), lambda page: page.scan
    ):
        row = rows[number]
        try:
            evidence = only_page(read := list(pages))
            words = map_transcript(evidence.writing, row.cells["text"])
        except UnreadableError as error:
            warn(f"{table}, row {row.number}: left out, since {error}")
            continue
        for line, group in groupby(words, lambda word: word.line):
            theirs = list(group)
            if fmean(word.fit for word in theirs) < MISMATCH:
                warn(f"{table}, row {row.number}: line {line + 1} left out: its text does not fit its ink")
            elif not evidence.segmentation.lines[line].crossed_out:  # whose ink the transcript leaves out
                text = " ".join(word.text for word in theirs).replace("’", "'")
                yield _Line(
                    evidence.readings.lines[line].frames,
                    text,
                    row.cells["writer"].casefold(),
                    row.cells.get("page") or read[0].digest or "",
                )


def _corrected_lines(assessment_id: str, folder: Path | None, readers: Readers) -> list[_Line]:
    """They are read again, since the reader that made their stored frames may have been another."""
    with TemporaryDirectory(prefix="inkscore-") as place, reached(assessment_id, folder, changes=False) as at:
        client, assessment_id = at
        rows = []
        for number, line in enumerate(islice(client.corrected_lines(assessment_id), MAX_ROWS), 1):
            Path(place, name := f"{number}.png").write_bytes(line.image)
            rows.append(
                Row(
                    number,
                    {"scan": name, "text": line.text, "writer": line.student, "page": line.page_digest},
                )
            )
        say(f"People have corrected {count_of(len(rows), 'line')}.")
        return list(_mapped_lines(rows, Path(place, "corrections"), readers, lines=True))


def _errors(head: Head, lines: Sequence[_Line]) -> list[int]:
    """Words wrong in each line, as `fast` reads it with no context."""
    language = Language([])
    texts = (search(head.frames(line.frames).caseless(), language, START, Search())[0] for line in lines)
    return [
        Levenshtein.distance(words_of(text), words_of(line.text))
        for text, line in zip(texts, lines, strict=True)
    ]
