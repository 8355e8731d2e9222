"""Run a script, with its arguments as JSON on standard input."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from .decoding import decode_output
from .processes import JOB_ID_VARIABLE, ProcessWatchdog, kill_job_processes
from .protocol import (
    MAX_EXCERPT_CHARACTERS,
    MAX_OUTPUT_BYTES,
    ConnectionLostError,
    OutcomeUnknownError,
    Result,
    ToolError,
    ToolInvocation,
    build_failure_result,
    build_output_limit_error,
    parse_output,
)

INTERPRETERS = {".sh": "bash", ".py": sys.executable, ".js": "node", ".mjs": "node", ".cjs": "node"}
SIZE_CHECK_INTERVAL_SECONDS = 0.01
MAX_STDERR_BYTES = 16 * 2**20
_program_path_cache: dict[tuple[str, str | None], str | None] = {}
_wait_executor = ThreadPoolExecutor(256, "script")
_watchdog = ProcessWatchdog()


@dataclass
class ScriptRunner:
    files: Sequence[Path]  # the first that exists is run
    environment: dict[str, str]
    working_directory: Path | None

    async def check_health(self) -> str | None:
        try:
            self._build_command()
        except ToolError as error:
            return str(error)
        return None

    async def run(self, invocation: ToolInvocation) -> Result:
        command = self._build_command()
        # With pipes instead of files, a background process that the script starts (such as a media player) would
        # delay the result or be killed by SIGPIPE.
        with TemporaryFile() as stdin_file, TemporaryFile() as stdout_file, TemporaryFile() as stderr_file:
            stdin_file.write(json.dumps(invocation.arguments, ensure_ascii=False).encode())
            stdin_file.seek(0)
            try:
                # Unlike the event loop's subprocess API, Popen does not copy this process's memory map.
                process = subprocess.Popen(
                    command,
                    stdin=stdin_file,
                    stdout=stdout_file,
                    stderr=stderr_file,
                    cwd=self.working_directory,
                    env={**self.environment, JOB_ID_VARIABLE: invocation.id},
                    start_new_session=True,
                )
            except OSError as error:
                raise ToolError(f"could not start {Path(command[-1]).name} ({error.strerror})") from None
            await _wait_for_exit(process, invocation.id, stdout_file, stderr_file)
            error_text = ""
            if process.returncode:
                error_text = _read_text(stderr_file, MAX_STDERR_BYTES)[-MAX_EXCERPT_CHARACTERS:]
            return _parse_result(process.returncode, _read_text(stdout_file, MAX_OUTPUT_BYTES), error_text)

    def _build_command(self) -> list[str]:
        file = next((file for file in self.files if file.is_file()), None)
        if file is None:
            raise ToolError(f"script not found: {self.files[0].name}")
        if (interpreter := INTERPRETERS.get(file.suffix.lower())) is None:
            return [str(file)]
        if program := _find_program(interpreter, self.environment.get("PATH")):
            return [program, str(file)]
        raise ToolError(f"{file.name} needs {interpreter}, which is not installed")


def _find_program(program: str, path: str | None) -> str | None:
    """Look up `program` on `path`. Only successful lookups are cached, so a later installation is detected."""
    program_path = _program_path_cache.get((program, path)) or shutil.which(program, path=path)
    _program_path_cache[program, path] = program_path
    return program_path


async def _wait_for_exit(
    process: "subprocess.Popen[bytes]", job_id: str, stdout_file: IO[bytes], stderr_file: IO[bytes]
) -> None:
    exit_future = asyncio.wrap_future(_wait_executor.submit(process.wait))
    with _watchdog.track_group(process.pid):
        try:
            while not exit_future.done():
                await asyncio.wait([exit_future], timeout=SIZE_CHECK_INTERVAL_SECONDS)
                if _get_file_size(stdout_file) > MAX_OUTPUT_BYTES or _get_file_size(stderr_file) > MAX_STDERR_BYTES:
                    raise build_output_limit_error()
        except BaseException:
            await kill_job_processes({job_id}, process.pid)
            raise


def _get_file_size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _read_text(file: IO[bytes], max_bytes: int) -> str:
    file.seek(0)
    return decode_output(file.read(max_bytes)).strip()


def _parse_result(return_code: int, output: str, error_text: str) -> Result:
    result = parse_output(output)
    if return_code == 0:
        if result is None:
            raise OutcomeUnknownError("invalid JSON output", stdout=output[:MAX_EXCERPT_CHARACTERS])
        return result
    if not output.startswith("{") or result is None:
        result = {"stdout": output[:MAX_EXCERPT_CHARACTERS]} if output else {}
    failure = build_failure_result(result, error_text or "script execution failed", returncode=return_code)
    if return_code < 0:  # killed by a signal, at an unknown point
        raise ConnectionLostError(**failure)
    return failure
