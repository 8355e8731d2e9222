"""pyproject.toml lists its packages by hand, because `package-dir` maps them to top-level directories."""

import pytest
from support.paths import REPOSITORY_ROOT

tomllib = pytest.importorskip("tomllib", reason="tomllib needs Python 3.11")

SETUPTOOLS = tomllib.loads((REPOSITORY_ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
PACKAGE_DIRECTORIES = {name: REPOSITORY_ROOT / path for name, path in SETUPTOOLS["package-dir"].items()}
# These directories hold only training and evaluation data, which the wheel omits.
UNSHIPPED_PACKAGES = {"mtrouter.bench.described"}


def get_package_name(directory):
    """The innermost `package-dir` entry decides: edge/api is `mtrouter`, not `mtrouter.edge.api`."""
    entries = [(name, root) for name, root in PACKAGE_DIRECTORIES.items() if directory.is_relative_to(root)]
    name, root = max(entries, key=lambda entry: len(entry[1].parts))
    return ".".join([name, *directory.relative_to(root).parts])


def find_packages():
    """The names of the directories that contain a module or a file that matches `package-data`."""
    patterns = ["*.py", *SETUPTOOLS["package-data"]["*"]]
    directories = {
        file.parent for root in PACKAGE_DIRECTORIES.values() for pattern in patterns for file in root.rglob(pattern)
    }
    return {get_package_name(directory) for directory in directories}


def test_package_list_matches_the_directories():
    assert sorted(SETUPTOOLS["packages"]) == sorted(find_packages() - UNSHIPPED_PACKAGES)
