"""Paths in the checkout, independent of the depth of the test file that uses them."""

from pathlib import Path

SUPPORT_DIRECTORY = Path(__file__).parent
REPOSITORY_ROOT = SUPPORT_DIRECTORY.parents[1]
# With this directory on PYTHONPATH, a child process imports the fake `torch_musa` and `pymtml`.
FAKE_MUSA_DIRECTORY = SUPPORT_DIRECTORY / "fake_musa"
