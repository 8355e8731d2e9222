"""Print text from records, tools and requests without letting it control the terminal."""

import logging
import re

# C0 except tab and line feed, DEL, C1, and the bidirectional overrides and isolates.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def escape_control_characters(text: str) -> str:
    """Uses the \\uXXXX form, so JSON keeps its value."""
    return _CONTROL_CHARACTER.sub(lambda match: f"\\u{ord(match[0]):04x}", text.replace("\r\n", "\n"))


def print_escaped(*values: object) -> None:
    print(escape_control_characters(" ".join(map(str, values))), flush=True)


class EscapingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return escape_control_characters(super().format(record))
