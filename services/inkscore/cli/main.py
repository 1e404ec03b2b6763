"""The `inkscore` command. Each command imports what it needs, so that `--help` is quick."""

import gc
import os
from pathlib import Path
from typing import Annotated

import typer

from inkscore.cli import (
    client_commands,
    ink_commands,
    page_commands,
    result_commands,
    roster_commands,
    server_commands,
)
from inkscore.cli.options import Paper, PerFolder, Profile, ProfileOption, check_grouping
from inkscore.cli.terminal import SOME_FAILED, reporting_errors

os.environ.setdefault("GRPC_VERBOSITY", "ERROR")  # its notes would come between lines of JSON
gc.set_threshold(100_000)  # new objects: the beam search makes millions, and each sweep stops all threads

app = typer.Typer(
    help="Mark handwritten answers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # its boxes would take a quarter of the time of `--help`
    context_settings={"max_content_width": 120},
)


@app.command()
def init(folder: Annotated[Path, typer.Argument(help="Where to put it.")] = Path()) -> None:
    """Start an assessment to edit, with a folder for its scans."""
    from inkscore.cli.init import write_starter

    with reporting_errors():
        write_starter(folder)


@app.command()
def sheets(
    assessment: Annotated[Path, typer.Argument(help="The assessment file.")],
    out: Annotated[Path, typer.Option(help="The PDF to write.")] = Path("sheets.pdf"),
    roster: Annotated[
        Path | None,
        typer.Option(help="A table of students, for a named booklet each. Default: the file's roster."),
    ] = None,
    master: Annotated[
        bool, typer.Option("--master", help="One to photocopy, though there is a roster.")
    ] = False,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="Either prints on both.")] = Paper.a4,
    extra: Annotated[
        int,
        typer.Option(help="Print only extra sheets: so many for each item, numbered.", show_default=False),
    ] = 0,
) -> None:
    """Make answer sheets to print: named booklets, or a master to photocopy."""
    with reporting_errors():
        from inkscore.cli.sheets import write_sheets

        write_sheets(assessment, out, paper, roster, extra, master=master)


@app.command()
def read(
    paths: Annotated[list[str], typer.Argument(help="Scans, or folders of them.")],
    json: Annotated[
        bool, typer.Option("--json", help="One object a page, with boxes and confidence.")
    ] = False,
    lines: Annotated[bool, typer.Option("--lines", help="Each image is one line of writing.")] = False,
    context: Annotated[
        Path | None, typer.Option(help="A text file that the writer is likely to draw on.")
    ] = None,
    profile: ProfileOption = Profile.balanced,
) -> None:
    """Print the transcript of each page."""
    with reporting_errors():
        from inkscore.cli.read import print_transcripts

        if not print_transcripts(paths, as_json=json, lines=lines, context=context, profile=profile):
            raise typer.Exit(SOME_FAILED)


@app.command()
def grade(
    assessment: Annotated[Path, typer.Argument(help="The assessment file.")],
    inputs: Annotated[
        list[str], typer.Argument(help="Scans, folders of them, or CSV files of typed answers.")
    ],
    out: Annotated[Path, typer.Option(help="The folder for the results. A rerun does only what is new.")],
    per_page: Annotated[
        bool | None,
        typer.Option(
            "--per-page/--per-file",
            help="What makes one student's answer. Default: as in the last run, or else the file.",
        ),
    ] = None,
    per_folder: PerFolder = False,
    prune: Annotated[bool, typer.Option("--prune", help="Drop files since removed or overwritten.")] = False,
    rescore: Annotated[bool, typer.Option("--rescore", help="Let a new scorer change final scores.")] = False,
    profile: ProfileOption = Profile.balanced,
) -> None:
    """Read and score answers. A sheet says whose it is; plain paper is named by its file."""
    with reporting_errors():
        from inkscore.cli.grade import Options, grade_answers

        check_grouping(per_page, per_folder)
        options = Options(
            profile=profile, per_page=per_page, per_folder=per_folder, prune=prune, rescore=rescore
        )
        if not grade_answers(assessment, inputs, out, options):
            raise typer.Exit(SOME_FAILED)


@app.command()
def evaluate(
    assessment: Annotated[Path, typer.Argument(help="The assessment file.")],
    out: Annotated[Path, typer.Option(help="The folder for evaluation.html and evaluation.json.")],
    item: Annotated[list[str] | None, typer.Option(help="Only this item. May be given many times.")] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Leave out other methods and the learning curve.")
    ] = False,
    profile: ProfileOption = Profile.balanced,
) -> None:
    """Measure how well machine scores agree with people's, on each item's scored answers."""
    with reporting_errors():
        from inkscore.cli.evaluate import evaluate_items

        evaluate_items(assessment, out, item or [], profile, compare=not quick)


app.add_typer(result_commands.app)
app.add_typer(ink_commands.app)
app.add_typer(server_commands.app)
app.add_typer(client_commands.app)
app.add_typer(page_commands.app, name="pages")
app.add_typer(roster_commands.app)
