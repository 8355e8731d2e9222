"""The public interfaces change only on purpose, and keep every name of the release."""

import functools
import json
import re

import pytest
from contract.interfaces import CURRENT_DIRECTORY, NAME_LISTERS, READERS, RELEASE_DIRECTORY
from mtrouter.edge.cli import app
from typer.testing import CliRunner


@functools.cache
def read_interface(interface):
    return READERS[interface]()


def load_snapshot(directory, interface):
    return json.loads((directory / f"{interface}.json").read_bytes())


@pytest.mark.parametrize("interface", READERS)
def test_interface_equals_its_snapshot(interface):
    expected = load_snapshot(CURRENT_DIRECTORY, interface)
    assert read_interface(interface) == expected, "if the change is deliberate, run `make snapshots`"


@pytest.mark.parametrize("interface", READERS)
def test_interface_keeps_every_released_name(interface):
    list_names = NAME_LISTERS[interface]
    released_names = set(list_names(load_snapshot(RELEASE_DIRECTORY, interface)))
    assert sorted(released_names - set(list_names(read_interface(interface)))) == []


@pytest.mark.parametrize("command", load_snapshot(RELEASE_DIRECTORY, "cli"))
def test_help_prints_every_released_option(command):
    parameters = load_snapshot(RELEASE_DIRECTORY, "cli")[command]["parameters"]
    printed = CliRunner().invoke(app, [*command.split()[1:], "--help"], env={"COLUMNS": "200"}).stdout
    plain_text = re.sub(r"\x1b\[[\d;]*m", "", printed)
    assert [name for name in parameters if name.startswith("--") and name not in plain_text] == []
