"""Loads the settings. Flags override the file (in mtrouter's or MTClaw's format), which overrides the defaults."""

import os
from pathlib import Path
from typing import Any

from pydantic import SecretStr

from ...router.documents import Place, read_documents
from ...router.errors import FileError
from .mtclaw import is_mtclaw_config, translate_mtclaw_config
from .schema import HUB_NAME_PATTERN, VARIABLE_PATTERN, ResolvedSettings, Settings, expand_variables

_PATH_SETTINGS = ("catalog", "data_dir", "log_dir", "inbox")
_ENVIRONMENT_SETTINGS = ("catalog", "data_dir", "model")


def load_settings(file: Path | None = None, **flags: Any) -> ResolvedSettings:
    """MTROUTER_CONFIG, MTROUTER_CATALOG, MTROUTER_DATA_DIR and MTROUTER_MODEL are the defaults of their flags."""
    flags |= {
        name: os.environ.get(f"MTROUTER_{name.upper()}") or None
        for name in _ENVIRONMENT_SETTINGS
        if not flags.get(name)
    }
    if not file and (config_path := os.environ.get("MTROUTER_CONFIG")):
        file = Path(config_path)
    values: dict[str, Any] = {"file": file}
    for document, location in read_documents(file) if file else ():
        try:
            values = _apply_document(values, expand_variables(document or {}), location)
        except FileError as error:
            if names := _find_empty_variables(document):
                raise FileError(
                    f"{error} These environment variables are unset or empty: {', '.join(names)}."
                ) from None
            raise
    key = os.environ.get("MTROUTER_API_KEY")
    # The file may already assign this key to a caller, as in `api_keys: {erp: "${MTROUTER_API_KEY}"}`.
    if key and SecretStr(key) not in values.get("api_keys", {}).values():
        values = _merge_settings(values, {"api_keys": {"default": key}})
    explicit_flags = {name: flag for name, flag in flags.items() if flag is not None}
    return Place(Path("options"), "").validate(ResolvedSettings, values | explicit_flags)


def _apply_document(values: dict[str, Any], document: Any, location: Place) -> dict[str, Any]:
    if is_mtclaw_config(document):
        values = _merge_settings(values, translate_mtclaw_config(document, location))
        document = document.get("mtrouter", {})
        location = location.at("mtrouter")
    values = _merge_settings(values, _validate_document(document, values, location))
    _check_unique_keys(values.get("api_keys", {}), location.at("api_keys"))
    return values


def _check_unique_keys(api_keys: dict[str, SecretStr], location: Place) -> None:
    """Not a validator of Settings, because validation errors quote the value."""
    caller_by_key: dict[SecretStr, str] = {}
    for caller, key in api_keys.items():
        if (first_caller := caller_by_key.setdefault(key, caller)) != caller:
            message = f"`api_keys` gives `{first_caller}` and `{caller}` the same key. Keys must be unique."
            raise location.at(caller).error(message)


def _find_empty_variables(document: Any) -> list[str]:
    return sorted({name for name in VARIABLE_PATTERN.findall(repr(document)) if not os.environ.get(name)})


def _validate_document(document: Any, previous_values: dict[str, Any], location: Place) -> dict[str, Any]:
    """Returns the settings that `document` sets, with paths resolved against the directory of its file."""
    if isinstance(document, dict):
        document = {name: value for name, value in document.items() if value is not None}
        document = _merge_settings(
            {name: previous_values[name] for name in document.keys() & previous_values.keys()}, document
        )
    values = location.validate(Settings, document).model_dump(exclude_unset=True)
    directory = location.file.parent
    if model := values.get("model"):
        model_directory = directory / Path(model).expanduser()
        if model_directory.is_dir() or not HUB_NAME_PATTERN.fullmatch(model):
            values["model"] = str(model_directory)
    return {name: directory / value.expanduser() if name in _PATH_SETTINGS else value for name, value in values.items()}


def _merge_settings(base: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    sections = [name for name in overrides if isinstance(overrides[name], dict) and isinstance(base.get(name), dict)]
    return base | overrides | {name: base[name] | overrides[name] for name in sections}
