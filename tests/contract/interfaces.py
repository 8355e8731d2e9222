"""Read the public interfaces of the installed mtrouter: the OpenAPI document, the CLI help and the settings keys.

After a deliberate change, update the snapshots in `current/` with `make snapshots`.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import typer
from mtrouter.edge.cli import app
from mtrouter.edge.config.schema import Settings
from pydantic import BaseModel
from support.servers import COMMAND, start_server

CURRENT_DIRECTORY = Path(__file__).with_name("current")
RELEASE_DIRECTORY = Path(__file__).with_name("release")


def fetch_openapi_document() -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as directory:
        subprocess.run([COMMAND, "init", directory], check=True, capture_output=True)
        with start_server(directory, "--config", Path(directory, "mtrouter.yaml"), wait=False) as server:
            document: dict[str, Any] = server.get("/openapi.json").json()
    return document


def read_cli_help() -> dict[str, Any]:
    """The content of each `--help` page. The layout is omitted: it depends on the terminal and on typer's version."""
    root: Any = typer.main.get_command(app)
    commands = {"mtrouter": root} | {f"mtrouter {name}": command for name, command in root.commands.items()}
    return {
        name: {
            "help": command.help,
            "parameters": {
                option: {"help": parameter.help, "required": parameter.required, "default": str(parameter.default)}
                for parameter in command.params
                for option in parameter.opts
            },
        }
        for name, command in commands.items()
    }


def list_settings_keys(model: type[BaseModel] = Settings, prefix: str = "") -> list[str]:
    keys = []
    for name, field in model.model_fields.items():
        key = prefix + (field.alias or name)
        keys.append(key)
        for annotation in get_args(field.annotation) or [field.annotation]:
            if hasattr(annotation, "model_fields"):
                keys += list_settings_keys(annotation, f"{key}.")
    return sorted(keys)


def list_openapi_names(document: dict[str, Any]) -> Iterator[str]:
    """Every operation, parameter, status, media type, JSON key and enum value. Schema class names are not public."""

    def walk_schema(schema: Any, path: str, references: tuple[str, ...] = ()) -> Iterator[str]:
        if not isinstance(schema, dict):
            return
        if (reference := schema.get("$ref")) and reference not in references:
            target = document["components"]["schemas"].get(reference.rpartition("/")[2])
            yield from walk_schema(target, path, (*references, reference))
        for value in [schema["const"]] if "const" in schema else schema.get("enum", []):
            yield f"{path} = {value}"
        for key, child in schema.get("properties", {}).items():
            yield f"{path}.{key}"
            yield from walk_schema(child, f"{path}.{key}", references)
        for keyword in ("items", "additionalProperties"):
            yield from walk_schema(schema.get(keyword), f"{path}[]", references)
        for keyword in ("anyOf", "oneOf", "allOf"):
            for alternative in schema.get(keyword, []):
                yield from walk_schema(alternative, path, references)

    for url, operations in document["paths"].items():
        for method, operation in operations.items():
            endpoint = f"{method.upper()} {url}"
            yield f"{endpoint} operationId {operation['operationId']}"
            for parameter in operation.get("parameters", []):
                yield (name := f"{endpoint} {parameter['in']} {parameter['name']}")
                yield from walk_schema(parameter["schema"], name)
            for part, message in {"body": operation.get("requestBody", {}), **operation["responses"]}.items():
                for media_type, content in message.get("content", {}).items():
                    yield (name := f"{endpoint} {part} {media_type}")
                    yield from walk_schema(content.get("schema"), f"{name} $")


def list_cli_names(help_pages: dict[str, Any]) -> Iterator[str]:
    for command, page in help_pages.items():
        yield command
        yield from (f"{command} {parameter}" for parameter in page["parameters"])


READERS = {"openapi": fetch_openapi_document, "cli": read_cli_help, "settings": list_settings_keys}
NAME_LISTERS = {"openapi": list_openapi_names, "cli": list_cli_names, "settings": iter}


def write_snapshots(output_directory: Path) -> None:
    output_directory.mkdir(exist_ok=True)
    for interface, read_interface in READERS.items():
        text = json.dumps(read_interface(), ensure_ascii=False, indent=1)
        (output_directory / f"{interface}.json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    write_snapshots(Path(sys.argv[1]) if sys.argv[1:] else CURRENT_DIRECTORY)
