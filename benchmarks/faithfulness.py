"""Count how often a clearly written near miss is turned into what the context expects.

    PYTHONPATH=examples python benchmarks/faithfulness.py fast balanced

Each sentence is drawn in four handwriting fonts and two inks. The context holds the expected sentences
twenty times over. A line is flipped if it is read as the expected sentence.
"""

import sys
import tempfile
from itertools import product
from pathlib import Path

from handwriting import FONTS, Style, draw_page

from inkscore.cli.reading import read_scans
from inkscore.recognition.readers import Readers
from inkscore.text import words_of
from inkscore.v1.page_pb2 import Context

# A sentence, what the context expects in it, and what the student writes.
CASES = [
    ("skin cells divide by {}", "mitosis", "meiosis"),
    ("egg cells are made by {}", "meiosis", "mitosis"),
    ("the pressure will {} with heat", "increase", "decrease"),
    ("its volume should {} a little", "decrease", "increase"),
    ("burning wood is {}", "exothermic", "endothermic"),
    ("the salt water is {}", "hypertonic", "hypotonic"),
    ("the nucleus holds {} and neutrons", "protons", "photons"),
    ("light is {} by the mirror", "reflected", "refracted"),
    ("ethene is an {}", "alkene", "alkane"),
    ("the salt is sodium {}", "sulfate", "sulfite"),
    ("the country {} its oil", "exports", "imports"),
    ("the ball has more {}", "mass", "moss"),
    ("the mass was {} grams", "15", "16"),
    ("water boils at {} degrees", "100", "10"),
    ("the war ended in {}", "1945", "1954"),
    ("there are {} sides in all", "8", "3"),
    ("it took {} days to hatch", "21", "27"),
    ("she counted {} boats", "three", "there"),
    ("plants make food by {}", "photosynthesis", "fotosynthesis"),
    ("the puddle dried by {}", "evaporation", "evaperation"),
    ("leaves are green from {}", "chlorophyll", "clorophyll"),
    ("we must {} the mixture", "separate", "seperate"),
    ("the roots {} the water", "receive", "recieve"),
    ("it is bad for the {}", "environment", "enviroment"),
    ("the ice {} melt in the sun", "does", "does not"),
    ("copper {} a good conductor", "is", "is not"),
    ("the seeds {} grow in the dark", "can", "cannot"),
    ("the test was {} to both", "fair", "unfair"),
    ("the metal is {} in acid", "soluble", "insoluble"),
    ("there was {} change in colour", "a", "no"),
]
INKS = {"pen": (30, 40, 110), "pencil": (120, 120, 125)}
ON_A_PAGE = 6


def main(profiles: list[str]) -> None:
    context = Context(texts=[f"{sentence.format(expected)}." for sentence, expected, _ in CASES] * 20)
    groups = [CASES[start : start + ON_A_PAGE] for start in range(0, len(CASES), ON_A_PAGE)]
    pages, readers = list(product(groups, FONTS, INKS)), Readers()
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.png") for number in range(len(pages))]
        for number, (group, font, ink) in enumerate(pages):
            text = "\n".join(sentence.format(written) for sentence, _, written in group)
            draw_page(text, Style(font, INKS[ink]), number).save(paths[number])
        for profile in profiles:
            flipped = misread = 0
            for page in read_scans(paths, readers, profile, context):
                lines = [words_of(line.text) for line in page.transcript.lines]
                for sentence, expected, written in pages[page.scan][0]:
                    flipped += (is_flipped := words_of(sentence.format(expected)) in lines)
                    misread += not is_flipped and words_of(sentence.format(written)) not in lines
                    if is_flipped:
                        print(f"  {written} -> {expected}, in {' '.join(pages[page.scan][1:])}")
            print(f"{profile}: of {len(pages) * ON_A_PAGE} lines, {flipped} flipped, {misread} misread")


if __name__ == "__main__":
    main(sys.argv[1:])
