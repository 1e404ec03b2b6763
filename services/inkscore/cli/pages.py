"""`inkscore pages`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

import typer

from inkscore.assessment.roster import Roster
from inkscore.assessment.roster_files import Student
from inkscore.cli.terminal import say
from inkscore.client import Client
from inkscore.errors import InkscoreError
from inkscore.v1.assembly_service_pb2 import AssignPagesRequest, SplitPageRequest
from inkscore.v1.query_service_pb2 import GetOverviewRequest, GetPageRequest
from inkscore.v1.results_pb2 import PROBLEM_KIND_UNIDENTIFIED, Cut, PageProblem, PageResult
from inkscore.wording import count_of, described, place_of

PAGE_ID = re.compile(r"[0-9a-f]{24}")
SKIP = "-"


def list_problems(client: Client, assessment_id: str) -> None:
    problems = list(client.problems(assessment_id))
    for problem in problems:
        say(described(problem))
        if problem.page.page_id:
            say(f"  page {problem.page.page_id}")
    say(f"{count_of(len(problems), 'page problem')}.")


def page_ids(client: Client, assessment_id: str, names: Sequence[str]) -> list[str]:
    """Each name is a page's id, a file for all its pages, or `FILE:N` for one."""
    files: defaultdict[str, list[PageResult]] = defaultdict(list)
    if not all(map(PAGE_ID.fullmatch, names)):
        for page in client.pages(assessment_id):
            files[page.source].append(page)
    return [one for name in names for one in ([name] if PAGE_ID.fullmatch(name) else _named(name, files))]


def _named(name: str, files: dict[str, list[PageResult]]) -> list[str]:
    source, _, number = name.rpartition(":")
    if name in files or not number.isdecimal():
        source, number = name, ""
    found = [page for page in files.get(source, ()) if not number or str(page.position) == number]
    if not found:
        raise InkscoreError(f"there is no page {name}; name it as `inkscore pages list` or pages.csv does")
    if len({page.scan_id for page in found}) > 1:
        raise InkscoreError(
            f"several files came in as {source}; give the page's id from `inkscore pages list`"
        )
    return [page.page_id for page in found]


def one_page(client: Client, assessment_id: str, name: str) -> str:
    first, *others = page_ids(client, assessment_id, [name])
    if others:
        raise InkscoreError(f"{name} has several pages; name one, as in {name}:1")
    return first


def show_page(client: Client, page_id: str) -> None:
    reply = client.query.GetPage(GetPageRequest(page_id=page_id))
    say(f"{place_of(reply.page)}: {reply.page.student or 'no student'}")
    for n, line in enumerate(reply.transcript.lines):
        items = [cut.item for cut in reply.cuts if (cut.line, cut.word) <= (n, 0)][-1:]
        items += [cut.item for cut in reply.cuts if cut.line == n and cut.word]
        say(f"{n + 1:>3}  {'+'.join(item or SKIP for item in items) or SKIP:<10} {line.text}")


def split_page(client: Client, assessment_id: str, page_id: str, starts: Sequence[str]) -> None:
    """With no starts, the split as it stands is confirmed."""
    cuts = sorted(map(_cut, starts), key=lambda cut: (cut.line, cut.word))
    now = client.query.GetPage(GetPageRequest(page_id=page_id)).cuts
    if cuts and (cuts[0].line or cuts[0].word):
        raise InkscoreError(f"say what line 1 is too, as in 1={now[0].item or SKIP if now else SKIP}")
    client.assembly.SplitPage(
        SplitPageRequest(assessment_id=assessment_id, page_id=page_id, cuts=cuts or now)
    )


def _cut(start: str) -> Cut:
    if not (found := re.fullmatch(r"([1-9]\d{0,3})(?:\.([1-9]\d{0,3}))?=(.+)", start)):
        raise InkscoreError(f"{start!r} should be LINE=ITEM or LINE.WORD=ITEM, as in 4=q2")
    return Cut(line=int(found[1]) - 1, word=int(found[2] or 1) - 1, item="" if found[3] == SKIP else found[3])


def confirm_names(client: Client, assessment_id: str) -> None:
    """Asks once for each name that was read."""
    groups: defaultdict[tuple[str, str], list[PageProblem]] = defaultdict(list)
    for problem in client.problems(assessment_id):
        if problem.kind == PROBLEM_KIND_UNIDENTIFIED:
            read = (problem.name_read, problem.id_read)
            groups[read if any(read) else ("", problem.page.page_id)].append(problem)
    has_roster = client.query.GetOverview(GetOverviewRequest(assessment_id=assessment_id)).has_roster
    roster = Roster(Student(one.student, one.name) for one in client.students(assessment_id) if has_roster)
    with suppress(typer.Abort):  # what was said so far still counts, and is scored
        for problems in groups.values():
            for problem in problems:
                say(described(problem))
            if student := _ask_whose(problems[0], roster):
                ids = [problem.page.page_id for problem in problems]
                client.assembly.AssignPages(
                    AssignPagesRequest(assessment_id=assessment_id, page_ids=ids, student=student)
                )
    if not groups:
        say("No page waits for a name.")


def _ask_whose(problem: PageProblem, roster: Roster) -> str:
    """Empty to leave it."""
    read = "" if roster else problem.name_read or problem.id_read
    offered = problem.candidates[0].student if problem.candidates else read
    while True:
        # Through `say`, which makes what was read safe for the terminal.
        say(f"Whose? Enter for {offered or 'nobody yet'}, {SKIP} to leave it.")
        student: str = typer.prompt(">", default=offered, show_default=False, prompt_suffix=" ")
        if student in ("", SKIP):
            return ""
        if not roster or roster.named(student):
            return student
        say("That is not one student on the roster; give their id.")
