"""`inkscore find`."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from inkscore.cli.reading import read_scans
from inkscore.cli.terminal import say, warn
from inkscore.errors import InkscoreError
from inkscore.ingestion.files import find_files
from inkscore.ink.spotting import Query, find, query_of
from inkscore.recognition.readers import Readers
from inkscore.v1.page_pb2 import Context
from inkscore.v1.results_pb2 import PageResult
from inkscore.wording import box_fields, flagged, place_of

MAX_LETTERS = 10_000  # in all the queries together


def print_hits(
    paths: Sequence[str],
    texts: Sequence[str],
    examples: Sequence[Path],
    *,
    least: float,
    tune: bool,
    as_json: bool,
    lines: bool,
) -> bool:
    """Returns whether every page was read."""
    files, readers = find_files(paths), Readers()
    queries, all_read = _queries(texts, examples, readers), True
    head = readers.characters.head
    if tune:
        from inkscore.recognition.font_tuning import tuned_head  # importing torch takes seconds

        head = tuned_head(readers.characters, [" ".join(query) for query in queries.values()])
    # With no context: a search must not talk the transcript into the words that it is after.
    for page in read_scans([file.path for file in files], readers, "fast", Context(), lines=lines):
        source = files[page.scan].source
        place = place_of(PageResult(source=source, position=page.position))
        if page.transcript is None:
            all_read = False
            warn(f"{place}: {page.failure}")
            continue
        if page.transcript.flags:
            warn(f"{place}: {flagged(page.transcript.flags)}")
        if page.evidence is None:
            continue
        writing = replace(page.evidence, head=head).writing
        text = " ".join(line.text for line in page.transcript.lines)
        for name, hits in zip(queries, find(writing.frames, list(queries.values()), text), strict=True):
            for hit in (hit for hit in hits if hit.confidence >= least):
                line = writing.line_at(hit.place.start) + 1
                if as_json:
                    boxes = [box_fields(box) for box in writing.boxes(hit.place.start, hit.place.end)]
                    found = {
                        "query": name,
                        "confidence": round(hit.confidence, 3),
                        "in_transcript": hit.transcribed,
                    }
                    print(
                        json.dumps({"source": source, "page": page.position, **found, "boxes": boxes}),
                        flush=True,
                    )
                else:
                    say(f"{place}, line {line}: {name} ({hit.confidence:.0%})")
    return all_read


def _queries(texts: Sequence[str], examples: Sequence[Path], readers: Readers) -> dict[str, Query]:
    """By the name that each is shown under. An example is sought by what it is read as."""
    if not (texts or examples):
        raise InkscoreError("say what to find, with --text or --like")
    wanted = {text: text for text in texts}
    for page in read_scans(examples, readers, "fast", Context(), lines=True):
        if not (page.transcript and page.transcript.lines):
            raise InkscoreError(f"{examples[page.scan]}: {page.failure or 'no word can be read in it'}")
        wanted[str(examples[page.scan])] = page.transcript.lines[0].text
        warn(f"{examples[page.scan]} is read as: {page.transcript.lines[0].text}")
    alphabet = readers.characters.head.alphabet
    queries = {name: query_of(text, alphabet) for name, text in wanted.items()}
    if unfit := [name for name, query in queries.items() if not query]:
        raise InkscoreError(f"{unfit[0]!r} cannot be sought: only Latin letters and digits can")
    if sum(len(word) for query in queries.values() for word in query) > MAX_LETTERS:
        raise InkscoreError(f"the queries have more than {MAX_LETTERS:,} letters; seek fewer at once")
    return queries
