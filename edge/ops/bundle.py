"""Builds an archive that installs mtrouter without network access."""

import json
import logging
import os
import tarfile
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from ...router.errors import FileError
from ..app.container import Application
from ..config.schema import FACTORY_PACK, ResolvedSettings
from ..core.scratch import create_scratch_directory
from ..inference.artifact_cache import prepared_encoder
from ..tools.script_runner import ScriptRunner
from . import install
from .wheels import TargetPlatform, collect_wheels

logger = logging.getLogger("mtrouter")


@dataclass
class Bundle:
    """The field names are the keys of `mtrouter bundle --json`."""

    archive: Path
    folder: str  # the top-level directory in the archive
    site_files: list[str]
    left_out: list[str]

    def __str__(self) -> str:
        lines = [f"Wrote {self.archive} ({self.archive.stat().st_size / 1e6:.0f} MB)."]
        if self.site_files:
            lines.append(f"Site files: {', '.join(self.site_files)}.")
        if self.left_out:
            lines.append(f"Not included: {', '.join(self.left_out)}. Add files that scripts need with --include.")
        lines.append(f"On the target machine: tar xf {self.archive.name} && python3 {self.folder}/install.py")
        return "\n".join(lines)


def write_bundle(
    settings: ResolvedSettings, target: TargetPlatform, archive: Path | None, included_paths: list[Path]
) -> Bundle:
    name = f"mtrouter-{version('mtrouter')}-{target.machine}-py{target.python}"
    archive = archive or Path(f"{name}.tar")
    if archive.exists():
        raise FileError(f"{archive}: the file already exists. Choose another path.")
    site_files = _collect_site_files(settings, included_paths)
    root = Path(os.path.commonpath([file.parent for file in site_files])) if site_files else Path()
    files = {f"site/{file.relative_to(root).as_posix()}": file for file in sorted(site_files)}
    files |= {f"model/{file.name}": file for file in prepared_encoder(settings.model).iterdir()}
    files["mtrouter.service"] = Path(__file__).with_name("mtrouter.service")
    file_by_variable = {"MTROUTER_CONFIG": settings.file, "MTROUTER_CATALOG": settings.catalog}
    variables = {
        variable: member_name
        for variable, file in file_by_variable.items()
        for member_name in files
        if file and files[member_name] == _resolve_parent(file)
    }
    logger.info("Collecting wheels for %s and Python %s.", target.machine, target.python)
    with create_scratch_directory(archive.parent) as scratch_directory:
        collect_wheels(target, Path(scratch_directory, "wheels"))
        files |= {f"wheels/{file.name}": file for file in sorted(Path(scratch_directory, "wheels").iterdir())}
        # The installer comes first, so that it can report the damage even if the archive is truncated.
        files = {"install.py": Path(install.__file__), **files}
        checksums = {member_name: install.compute_checksum(file) for member_name, file in files.items()}
        manifest = Path(scratch_directory, install.MANIFEST)
        manifest.write_text(json.dumps({**vars(target), "variables": variables, "files": checksums}, indent=1))
        partial_archive = Path(scratch_directory, "archive.tar")
        partial_archive.touch(0o600)  # the settings file may contain API keys
        with tarfile.open(partial_archive, "w", dereference=True) as tar:
            for member_name, file in {install.MANIFEST: manifest, **files}.items():
                tar.add(file, f"{name}/{member_name}")
        partial_archive.rename(archive)
    site_directories = {file.parent for file in site_files}
    sibling_files = {file for directory in site_directories for file in directory.iterdir() if file.is_file()}
    omitted_files = sibling_files - site_files - {_resolve_parent(archive)}
    omitted_names = sorted(file.name for file in omitted_files if not file.name.startswith("."))
    site_names = [member_name.removeprefix("site/") for member_name in files if member_name.startswith("site/")]
    return Bundle(archive, name, site_names, omitted_names[:20])


def _collect_site_files(settings: ResolvedSettings, included_paths: list[Path]) -> set[Path]:
    """Only files that the settings, the catalog or --include name: their directories may contain unrelated files."""
    with create_scratch_directory() as scratch_directory:
        application = Application(
            settings.model_copy(update={"data_dir": Path(scratch_directory), "database": None}), serving=False
        )
        runners = [tool.runner for tool in application.get_snapshot().tools.values()]
        registry_builder = application.registry_builder
        registry_builder.close_unused_connections(None)
    if missing_paths := [path for path in included_paths if not path.exists()]:
        raise FileError(f"--include {missing_paths[0]}: no such file or directory.")
    paths = [*registry_builder.files, *included_paths]
    if settings.file:
        paths.append(settings.file)
    if settings.mtclaw:
        paths.append(settings.mtclaw.scripts_dir)
    paths += [file for runner in runners if isinstance(runner, ScriptRunner) for file in runner.files]
    files = {_resolve_parent(file) for path in paths for file in (path, *path.rglob("*")) if file.is_file()}
    return {file for file in files if not file.is_relative_to(FACTORY_PACK.resolve().parent)}


def _resolve_parent(path: Path) -> Path:
    """Makes `path` absolute without following a symlink in its last component."""
    return path.parent.resolve() / path.name
