"""Decode a tool's output. Programs on Chinese Windows, and older services, write GBK."""

import codecs
from contextlib import suppress

from ...router.language.text import HAN


def decode_output(output: bytes, declared_charset: str | None = None) -> str:
    """Try UTF-8, then `declared_charset`, then GB18030, which includes GBK. Undecodable bytes become U+FFFD."""
    if output.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return output.decode("utf-16", "replace")
    for encoding in filter(None, ("utf-8-sig", declared_charset)):
        with suppress(UnicodeError, LookupError):
            return output.decode(encoding)
    text = output.decode("utf-8-sig", "replace")
    # Chinese UTF-8 with a few damaged bytes is often valid GB18030 too.
    if len(HAN.findall(text)) <= text.count("\ufffd"):
        with suppress(UnicodeError):
            return output.decode("gb18030")
    return text
