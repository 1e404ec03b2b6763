"""Draws the example's scans. The students and their answers are invented."""

from pathlib import Path

from handwriting import Style, draw_page

PENCIL = (95, 95, 100)
STYLES = {
    "amara": Style("kalam", skew=0.8),
    "ben": Style("indie", ink=PENCIL, skew=-1.5),
    "chloe": Style("caveat", ink=(20, 20, 25), paper=(250, 240, 200), skew=2.5, shadow=0.35),
    "dev": Style("shadows", skew=-0.5, shadow=0.15),
    "elena": Style("kalam", ink=PENCIL, rules=(90, 90, 90), skew=1.2),
    "farid": Style("indie", ink=(20, 20, 25)),
}
# Elena left one answer blank, and Farid handed in only one.
ANSWERS = {
    "reading": {
        "amara": "Mara climbed the lighthouse so the fishing boats could get home safely. "
        "This shows she is brave because she was scared of heights.",
        "ben": "She went up to guide the boats to the harbour.",
        "chloe": "She wanted to give the boats a light in the storm. It shows she is caring and brave.",
        "dev": "She wanted to look at the view.",
        "elena": "lantern boats storm brave rocks harbour light caring",
        "farid": "It shows she is a brave girl.",
    },
    "science": {
        "amara": "The cold glass cools the water vapour in the air and it condenses into drops.",
        "ben": "The water leaks through tiny holes in the glass.",
        "chloe": "Vapour from the air condenses when it touches the cold glass.",
        "dev": "Because the ice melts and spills over the top.",
        "elena": "",
    },
}
SUFFIXES = {"ben": ".pdf", "dev": ".pdf"}


def main() -> None:
    for item, answers in ANSWERS.items():
        folder = Path(__file__).parent / "scans" / item
        folder.mkdir(parents=True, exist_ok=True)
        for seed, (student, text) in enumerate(answers.items()):
            page = draw_page(text, STYLES[student], seed)
            # Undated, so that drawing again gives the same bytes.
            page.save(
                folder / f"{student}{SUFFIXES.get(student, '.jpg')}",
                dpi=(200, 200),
                creationDate=None,
                modDate=None,
            )


if __name__ == "__main__":
    main()
