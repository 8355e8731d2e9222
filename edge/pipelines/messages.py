"""Looks up the messages of messages.yaml in Chinese or English."""

from pathlib import Path
from typing import Any

import yaml

_MESSAGES = yaml.load(Path(__file__).with_name("messages.yaml").read_bytes(), yaml.CBaseLoader)


class Translator:
    """Formats messages in one language."""

    def __init__(self, *, chinese: bool) -> None:
        self.chinese = chinese
        self._language_index = 0 if chinese else 1

    def __call__(self, key: str, **parameters: object) -> str:
        return str(self.get_message(key)).format(**parameters)

    def get_message(self, key: str) -> Any:
        """Return the unformatted entry, which is a string or a list of strings."""
        return _MESSAGES[key][self._language_index]

    def translate_label(self, label: tuple[str, str]) -> str:
        return label[self._language_index]
