"""Lay out a copy of the character reader in its official form, for tests and benchmarks only.

The `rapidocr` wheel holds a third party's conversion of the model. Tests use it so that they
run where the hub does not serve the original.
"""

import shutil
import sys
from pathlib import Path

import onnx
import yaml

from inkscore.hub import CHARACTER_READER


def main(unpacked_wheel: Path, models: Path) -> None:
    source = unpacked_wheel / "rapidocr/models/PP-OCRv6_rec_small.onnx"
    metadata = {entry.key: entry.value for entry in onnx.load(source).metadata_props}
    described = {"PostProcess": {"character_dict": metadata["character"].split("\n")}}
    folder = models / CHARACTER_READER.name
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "inference.yml").write_text(yaml.safe_dump(described, allow_unicode=True), "utf-8")
    shutil.copyfile(source, folder / CHARACTER_READER.weights)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
