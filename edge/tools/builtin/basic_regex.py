"""Translate grep's POSIX basic regular expressions (BRE) to RE2 syntax."""

import re2

_TOKEN = re2.compile(r"(?s)\[\^?\]?(?:\[:[a-z]+:\]|[^\]]){0,200}\]|\\.|.")
# BRE treats these as literals unless they are escaped. RE2 does the opposite.
_INVERTED_METACHARACTERS = "(){}|+?"


def translate_basic_regex(pattern: str) -> str:
    tokens: list[str] = []
    for token in _TOKEN.findall(pattern):
        if len(token) > 2:
            token = token.replace("\\", "\\\\")
        elif token[-1] in _INVERTED_METACHARACTERS:
            token = token[1] if len(token) == 2 else f"\\{token}"
        elif token in ("\\<", "\\>"):
            token = "\\b"
        elif token == "*" and (not tokens or tokens[-1] in ("^", "(", "|")):
            token = "\\*"
        tokens.append(token)
    return "".join(tokens)
