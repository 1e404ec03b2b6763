"""The two readers, each loaded when a line first needs it."""

import logging
from functools import cached_property
from typing import TYPE_CHECKING

from inkscore.errors import ModelUnavailableError
from inkscore.recognition.character_reader import CharacterReader

if TYPE_CHECKING:
    from inkscore.recognition.word_reader import WordReader

log = logging.getLogger(__name__)


class Readers:
    def __init__(self, *, adapted: bool = True) -> None:
        """Without `adapted`, the character reader is the published one, whatever the settings say."""
        self._adapted = adapted

    def load(self, *, both: bool) -> None:
        """Ahead of any page: the character reader if it can be had or, with `both`, both or an error."""
        _ = (self.characters, self.words) if both else self.characters_if_available

    @cached_property
    def characters(self) -> CharacterReader:
        return CharacterReader(adapted=self._adapted)

    @cached_property
    def characters_if_available(self) -> CharacterReader | None:
        try:
            return self.characters
        except ModelUnavailableError as error:
            log.warning("Reading with the word reader alone, which is slower and errs more: %s", error)
            return None

    @cached_property
    def words(self) -> "WordReader":
        from inkscore.recognition.word_reader import WordReader  # importing torch takes seconds

        return WordReader()
