"""The commands about students, items and marks from paper. Each works on a server, or on a folder."""

from pathlib import Path
from typing import Annotated

import typer

from inkscore.cli.options import text
from inkscore.cli.page_commands import at
from inkscore.cli.result_commands import Assessment, Folder
from inkscore.cli.terminal import SOME_FAILED, say, warn
from inkscore.errors import InkscoreError, UnreadableError

Student = Annotated[str, typer.Argument(parser=text, help="Their id or whole name.")]
Item = Annotated[str, typer.Argument(parser=text, help="The item's id.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take it back.")]

app, roster = typer.Typer(), typer.Typer(help="See and change who sat the assessment.", no_args_is_help=True)
app.add_typer(roster, name="roster")


@roster.command("list")
def list_(assessment: Assessment = "", folder: Folder = None) -> None:
    """Show who is complete, incomplete or absent."""
    with at(assessment, folder, changes=False) as (client, name):
        from inkscore.wording import standing_of, student_account

        students = list(client.students(name))
        for student in students:
            say(standing_of(student))
        say(student_account(students))


@roster.command()
def put(
    table: Annotated[Path, typer.Argument(help="A CSV or XLSX file with ids, names or both.")],
    assessment: Assessment = "",
    folder: Folder = None,
) -> None:
    """Replace the roster. Printed sheets stay valid."""
    with at(assessment, folder) as (client, name):
        from inkscore.assessment.roster_files import read_roster
        from inkscore.wording import count_of

        try:
            client.put_roster(name, students := read_roster(table))
        except UnreadableError as error:
            raise InkscoreError(f"{table}: {error}") from None
        say(f"The roster has {count_of(len(students), 'student')}.")


@roster.command()
def excuse(
    student: Student,
    item: Annotated[str, typer.Option(parser=text, help="Only from this item.")] = "",
    undo: Undo = False,
    assessment: Assessment = "",
    folder: Folder = None,
) -> None:
    """Leave a student, or one of their items, out of the totals."""
    with at(assessment, folder) as (client, name):
        from inkscore.v1.assembly_service_pb2 import ExcuseStudentRequest

        client.assembly.ExcuseStudent(
            ExcuseStudentRequest(assessment_id=name, student=student, item=item, undo=undo)
        )
        say(f"{student} is {'not ' * undo}excused from {item or 'the assessment'}.")


@roster.command()
def blank(
    student: Student, item: Item, undo: Undo = False, assessment: Assessment = "", folder: Folder = None
) -> None:
    """Say that a student left an item blank, where it is listed as missing."""
    with at(assessment, folder) as (client, name):
        from inkscore.v1.assembly_service_pb2 import DeclareBlankRequest

        client.assembly.DeclareBlank(
            DeclareBlankRequest(assessment_id=name, student=student, item=item, undo=undo)
        )
        say(f"{student}'s {item} is {'missing' if undo else 'blank'}, unless work comes in for it.")


@app.command()
def drop(item: Item, undo: Undo = False, assessment: Assessment = "", folder: Folder = None) -> None:
    """Leave an item out of everybody's total."""
    with at(assessment, folder) as (client, name):
        from inkscore.v1.assembly_service_pb2 import DropItemRequest

        client.assembly.DropItem(DropItemRequest(assessment_id=name, item=item, undo=undo))
        say(f"{item} {'counts again' if undo else 'is dropped'}.")


@app.command()
def close(
    batch: Annotated[str, typer.Option(parser=text, help="Only this batch.")] = "",
    undo: Undo = False,
    assessment: Assessment = "",
    folder: Folder = None,
) -> None:
    """Say that the paper is all in. Once every batch is closed, a student with no work is absent."""
    with at(assessment, folder) as (client, name):
        from inkscore.v1.assembly_service_pb2 import CloseBatchRequest
        from inkscore.wording import problem_account, student_account

        reply = client.assembly.CloseBatch(CloseBatchRequest(assessment_id=name, batch=batch, reopen=undo))
        if reply.open_batches:
            say(f"Nobody is absent while these are open: {', '.join(reply.open_batches)}")
        if not all(one.done for one in client.batches(name)):
            warn("Pages are still being read, so these counts will change.")
        say(student_account(client.students(name)))
        say(problem_account(client.problems(name)))


@app.command()
def marks(
    table: Annotated[Path, typer.Argument(help="A CSV or XLSX file with student, item and score.")],
    assessment: Assessment = "",
    folder: Folder = None,
) -> None:
    """Enter marks that were given on paper, for answers that are already in. They train their items."""
    with at(assessment, folder) as (client, name):
        from inkscore.client.marks import import_marks
        from inkscore.wording import count_of

        try:
            done = import_marks(client, name, table)
        except UnreadableError as error:
            raise InkscoreError(f"{table}: {error}") from None
        for skipped in done.skipped:
            warn(f"{table}: {skipped}")
        say(
            f"Entered {count_of(done.entered, 'mark')}; {done.unchanged:,} there already, "
            f"{len(done.skipped):,} left out."
        )
    if done.skipped:
        raise typer.Exit(SOME_FAILED)
