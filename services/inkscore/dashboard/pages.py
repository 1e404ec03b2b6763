"""The templates of the HTML pages. Whatever is put into one stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined

DOUBTFUL_WORD = 0.6  # confidence below which a word is marked

TEMPLATES = Environment(
    loader=PackageLoader("inkscore.dashboard"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
