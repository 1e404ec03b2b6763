"""`inkscore sheets`."""

from dataclasses import replace
from pathlib import Path

from inkscore.assessment.load import load_assessment
from inkscore.assessment.roster_files import read_roster
from inkscore.cli.terminal import say
from inkscore.errors import InkscoreError, UnreadableError
from inkscore.refusals import InvalidError
from inkscore.sheets.booklets import Addressee, key_file, write_new_key
from inkscore.sheets.pdf import draw_sheets, plan_sheets
from inkscore.wording import count_of


def write_sheets(
    path: Path, out: Path, paper: str, roster: Path | None, extra_sheets: int, *, master: bool
) -> None:
    if roster and (master or extra_sheets):
        raise InkscoreError("a master and extra sheets have no names on them; leave out --roster")
    assessment = load_assessment(path)
    if out.exists():
        raise InkscoreError(f"{out} exists already; remove it, or choose another name with --out")
    try:
        listed = read_roster(roster) if roster else () if master or extra_sheets else assessment.roster
    except UnreadableError as error:
        raise InkscoreError(f"{roster}: {error}") from None
    students = [Addressee(one.id, one.name) for one in listed]
    if students and not assessment.sheet_keys:
        assessment = replace(assessment, sheet_keys=(write_new_key(key_file(path)),))
    try:
        pages = plan_sheets(assessment, paper, students, extra_sheets)
    except InvalidError as error:
        raise InkscoreError(f"The sheets cannot be printed: {error}") from None
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(draw_sheets(assessment.id, pages))
    if extra_sheets:
        say(f"Wrote {out}: {count_of(extra_sheets, 'extra sheet')} for each item, to photocopy.")
    elif not students:
        say(f"Wrote {out}: a master of {count_of(len(pages), 'page')}, to photocopy.")
    else:
        each = count_of(len(pages) // len(students), "page")
        say(f"Wrote {out}: {count_of(len(students), 'named booklet')} of {each}. Print each only once.")
        say(f"Keep {key_file(path)} beside the assessment: it ties the booklets to their students.")
