"""Segment a page as one of an assessment's sheets, if it is one."""

from inkscore.arrays import Pixels
from inkscore.segmentation.forms import Form
from inkscore.segmentation.page import segment_page
from inkscore.segmentation.printed_sheets import find_printed_sheet
from inkscore.segmentation.regions import segment_form
from inkscore.segmentation.worksheets import Worksheets
from inkscore.v1.layout_pb2 import Layout
from inkscore.v1.page_pb2 import Segmentation


class Sheets:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._worksheets = Worksheets(layout.worksheet) if layout.worksheet.regions else None

    def segment(self, grey: Pixels) -> Segmentation | None:
        """None for plain paper. A sheet with a problem is read like it, for the person who will see to it."""
        found = find_printed_sheet(grey, self._layout)
        if found is None and self._worksheets:
            found = self._worksheets.find(grey)
        if isinstance(found, Form):
            return segment_form(found, (grey.shape[1], grey.shape[0]))
        if found is None:
            return None
        page = segment_page(grey)
        page.sheet.CopyFrom(found)
        return page
