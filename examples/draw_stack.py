"""Prints the example's booklets, fills them in and scans them in no order: `draw_stack.py FOLDER`."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from draw_scans import ANSWERS, STYLES
from paper import Faults, Hand, SheetPage, printed, scanned

from inkscore.assessment.load import load_assessment
from inkscore.assessment.model import Assessment
from inkscore.cli.sheets import write_sheets
from inkscore.sheets.booklets import Addressee

EXAMPLES = Path(__file__).parent
NAMES = ["Amara Okafor", "Ben Novak", "Chloe Martin", "Dev Patel", "Elena García", "Farid Haddad", "Grace Li"]
STUDENTS = [Addressee(f"{number:03}", name) for number, name in enumerate(NAMES, 1)]
PHONE = Faults(perspective=0.04, angle=9, curl=1, shadow=0.3)


def filled_pages(assessment: Assessment) -> Iterator[SheetPage]:
    """Grace is absent, and Farid's second page sticks to another in the feeder."""
    for page in printed(assessment, STUDENTS[:-1]):
        writer = page.plan.student.name.split()[0].lower()
        (item,) = (item for item in assessment.items if page.box(item))
        if writer in ANSWERS[item]:
            page.write(item, ANSWERS[item][writer], Hand(STYLES[writer].font, STYLES[writer].ink[0]))
            yield page


def draw_stack(folder: Path) -> None:
    (scans := folder / "scans").mkdir(parents=True)
    shutil.copy(EXAMPLES / "reading-scored.csv", folder)
    (folder / "class.csv").write_text(
        "id,name\n" + "".join(f"{one.id},{one.name}\n" for one in STUDENTS), "utf-8"
    )
    path = folder / "assessment.yaml"
    path.write_text((EXAMPLES / path.name).read_text("utf-8") + "\nroster: class.csv\n", "utf-8")
    write_sheets(path, folder / "sheets.pdf", "a4", None, 0, master=False)

    random = np.random.default_rng(6)
    *pages, late = filled_pages(load_assessment(path))
    scanned(late, PHONE).save(scans / "photo.jpg")
    pages.append(pages[1])  # goes through twice
    turns = random.choice([0, 180], len(pages)) + random.normal(0, 1, len(pages))
    first, *rest = (scanned(pages[n], Faults(angle=turns[n], seed=n)) for n in random.permutation(len(pages)))
    first.save(scans / "stack.pdf", append_images=rest, resolution=200)


if __name__ == "__main__":
    draw_stack(Path(sys.argv[1]))
