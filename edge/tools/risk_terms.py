"""The term lists of risk_terms.yaml, compiled for matching against normalized text."""

import re
from pathlib import Path

import yaml

_TERMS: dict[str, str] = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CBaseLoader)


def build_terms_pattern(*list_names: str) -> str:
    """Return a regular expression for any term of the named lists, longest first."""
    terms = sorted({term for name in list_names for term in _TERMS[name].split()}, key=lambda term: (-len(term), term))
    english = "|".join(term.replace("_", "[ -]") for term in terms if term.isascii())
    alternatives = [rf"(?<![a-z])(?:{english})(?:e?s)?(?![a-z])", *(term for term in terms if not term.isascii())]
    return f"(?:{'|'.join(alternatives)})"


def compile_terms(*list_names: str) -> re.Pattern[str]:
    return re.compile(build_terms_pattern(*list_names))
