"""MTClaw's built-in tools: find, ls, cat, grep and sleep."""

import asyncio
import shlex
import stat
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path
from typing import Any

import re2

from ....router.catalog.load import Loader
from ....router.catalog.schema import compile_pattern
from ....router.documents import read_documents
from ...config.schema import ResolvedSettings
from ..protocol import Result, ToolError, ToolInvocation, sanitize_json
from .basic_regex import translate_basic_regex
from .filesystem import RestrictedFilesystem

DEFINITIONS_FILE = Path(__file__).with_name("builtins.yaml")
MAX_OUTPUT_CHARACTERS = 16_000
MAX_LINES = 10_000
HOME_SEARCH_DEPTH = 6


def add_builtin_tools(loader: Loader) -> list[str]:
    """Add the built-in tools whose names are not already in the catalog, and return their names."""
    ((document, location),) = read_documents(DEFINITIONS_FILE)
    new_tools = [tool for tool in document["tools"] if tool["name"] not in loader.catalog.tools]
    for tool in new_tools:
        loader.add_tool(tool, location)
    loader.catalog.pools |= document["pools"]
    return [tool["name"] for tool in new_tools]


@dataclass
class BuiltinCommandRunner:
    name: str
    settings: ResolvedSettings
    catalog_files: Iterable[Path]
    secrets: list[str]

    async def check_health(self) -> str | None:
        return None

    async def run(self, invocation: ToolInvocation) -> Result:
        arguments = invocation.arguments
        operands = [str(arguments[key]) for key in ("pattern", "path", "seconds") if key in arguments]
        command = shlex.join([self.name, *operands])
        if self.name == "sleep":
            await asyncio.sleep(arguments["seconds"])
            return {"result": "ok", "command": command, "tool_output": f"slept {arguments['seconds']} s", **arguments}
        filesystem = RestrictedFilesystem(self.settings, self.catalog_files, self.secrets)
        try:
            lines = await asyncio.to_thread(self._collect_output_lines, filesystem, arguments)
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise ToolError(
                f"{self.name}: {arguments.get('path', '~')}: {cause}", returncode=1, command=command
            ) from None
        finally:
            filesystem.is_cancelled = True
        result = {"result": "ok", "command": command, "tool_output": "\n".join(lines)[:MAX_OUTPUT_CHARACTERS]}
        if self.name == "cat":
            return result
        list_key = "entries" if self.name == "ls" else "matches"
        return result | {list_key: lines, "count": len(lines)}

    def _collect_output_lines(self, filesystem: RestrictedFilesystem, arguments: dict[str, Any]) -> list[str]:
        run_command, default_limit = {
            "find": (_run_find, 100),
            "ls": (_run_ls, MAX_LINES),
            "cat": (_run_cat, 200),
            "grep": (_run_grep, 100),
        }[self.name]
        limit = min(int(arguments.get("limit", arguments.get("max_lines", default_limit))), MAX_LINES)
        path = filesystem.validate_path(arguments.get("path", "~"))
        output_lines = []
        character_count = 0
        for line in islice(run_command(filesystem, path, arguments), limit):
            output_lines.append(sanitize_json(line[:MAX_OUTPUT_CHARACTERS]))
            character_count += len(line)
            if character_count > 20 * MAX_OUTPUT_CHARACTERS:
                break
        return output_lines


def _run_cat(filesystem: RestrictedFilesystem, path: Path, arguments: dict[str, Any]) -> Iterator[str]:
    return filesystem.read_lines(path)


def _run_find(filesystem: RestrictedFilesystem, root: Path, arguments: dict[str, Any]) -> Iterator[str]:
    normalize_case = str.casefold if arguments.get("case_insensitive", True) else str
    name_patterns = arguments.get("name_patterns") or arguments.get("name_pattern", "").split() or ["*"]
    patterns = [normalize_case(pattern) for pattern in name_patterns]
    entry_type = arguments.get("entry_type", "any")
    max_depth = arguments.get("max_depth", None if "path" in arguments else HOME_SEARCH_DEPTH)
    for path in filesystem.walk_directory(root, max_depth):
        is_name_match = any(fnmatchcase(normalize_case(path.name), pattern) for pattern in patterns)
        if is_name_match and (entry_type == "any" or path.is_dir() == (entry_type == "directory")):
            yield str(path)


def _run_ls(filesystem: RestrictedFilesystem, root: Path, arguments: dict[str, Any]) -> Iterator[str]:
    max_depth = None if arguments.get("recursive") else 1
    for path in filesystem.walk_directory(root, max_depth, include_hidden=arguments.get("show_hidden", False)):
        name = path.name if path == root else str(path.relative_to(root))
        if arguments.get("long"):
            file_stat = path.lstat()
            modified_time = time.strftime("%Y-%m-%d %H:%M", time.localtime(file_stat.st_mtime))
            name = f"{stat.filemode(file_stat.st_mode)} {file_stat.st_size:>10} {modified_time} {name}"
        yield name


def _run_grep(filesystem: RestrictedFilesystem, root: Path, arguments: dict[str, Any]) -> Iterator[str]:
    try:
        pattern = compile_pattern(translate_basic_regex(arguments["pattern"]), arguments.get("ignore_case", False))
    except re2.error as error:
        raise ValueError(f"bad pattern ({error.args[0].decode(errors='replace')})") from None
    is_directory = root.is_dir()
    if is_directory and not arguments.get("recursive"):
        raise ValueError("`path` is a directory, but `recursive` is not set")
    for path in filesystem.walk_directory(root, None):
        if is_directory and (path.is_symlink() or not fnmatchcase(path.name, arguments.get("file_glob", "*"))):
            continue
        try:
            for line_number, line in enumerate(filesystem.read_lines(path), 1):
                if pattern.search(line):
                    path_prefix = f"{path}:" if is_directory else ""
                    number_prefix = f"{line_number}:" if arguments.get("line_numbers", True) else ""
                    yield path_prefix + number_prefix + line
        except (OSError, ValueError):
            if not is_directory:
                raise
