"""The commands that work from the ink itself, beyond its transcript."""

from pathlib import Path
from typing import Annotated

import typer

from inkscore.cli.options import text
from inkscore.cli.terminal import SOME_FAILED, reporting_errors

Lines = Annotated[bool, typer.Option("--lines", help="Each image is one line of writing.")]

app = typer.Typer()


@app.command()
def find(
    paths: Annotated[list[str], typer.Argument(help="Scans, or folders of them.")],
    text: Annotated[list[str] | None, typer.Option(help="A word or phrase. May be given many times.")] = None,
    like: Annotated[list[Path] | None, typer.Option(help="An image of one. May be given many times.")] = None,
    least: Annotated[float, typer.Option(min=0.001, max=1, help="The least confidence to show.")] = 0.2,
    tune: Annotated[bool, typer.Option("--tune", help="First learn the words from fonts.")] = False,
    json: Annotated[bool, typer.Option("--json", help="One object a hit, with its boxes.")] = False,
    lines: Lines = False,
) -> None:
    """Find words in handwriting, also where its transcript has them wrong."""
    with reporting_errors():
        from inkscore.cli.find import print_hits

        if not print_hits(paths, text or [], like or [], least=least, tune=tune, as_json=json, lines=lines):
            raise typer.Exit(SOME_FAILED)


@app.command("map")
def map_words(
    scan: Annotated[Path, typer.Argument(help="A scan of one page.")],
    transcript: Annotated[Path, typer.Argument(help="A text file of what it says.")],
    crops: Annotated[Path | None, typer.Option(help="A new folder for an image of each word.")] = None,
    lines: Lines = False,
) -> None:
    """Print where each word of a typed transcript lies in the ink, as one JSON object a word."""
    with reporting_errors():
        from inkscore.cli.map import print_mapping

        print_mapping(scan, transcript, crops, lines=lines)


@app.command()
def adapt(
    out: Annotated[Path, typer.Option(help="A new file, for INKSCORE_ADAPTED to name.")],
    table: Annotated[
        Path | None, typer.Argument(help="A CSV file with the columns scan, text and writer.")
    ] = None,
    lines: Lines = False,
    assessment: Annotated[
        str, typer.Option(parser=text, help="Use the lines that people corrected in it.")
    ] = "",
    folder: Annotated[
        Path | None, typer.Option(help="Likewise, in this folder of `grade` or `serve`.")
    ] = None,
) -> None:
    """Fit the character reader to your own students' handwriting, if that makes it better."""
    with reporting_errors():
        from inkscore.cli.adapt import adapt_reader

        if not adapt_reader(table, out, assessment, folder, lines=lines):
            raise typer.Exit(SOME_FAILED)
