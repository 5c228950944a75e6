"""Reading the ids, files and JSON that a request names. Whatever is wrong with them is INPUT_FORMAT."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from mcf_lang.game import namespaced
from mcf_lang.packs import PackError, is_valid_id
from mcf_lang.packs.contents import decode, parse_json
from mcf_lang.spelling import did_you_mean
from serve_client.protocol import Location, is_player_name
from serve_engine.errors import RequestFailed

MAX_FILE_BYTES = 64 << 20
MAX_INCLUDES = 256
_Shape = TypeVar("_Shape")


class BadInput(RequestFailed):
    def __init__(self, message: str, location: Location | None = None) -> None:
        super().__init__("INPUT_FORMAT", message, location)


def resource_id(text: str) -> str:
    if not text or not is_valid_id(id := namespaced(text)):
        raise BadInput(f"{text!r} is not an id. Write namespace:path, with only a-z, 0-9, '_', '-', '.' and '/'")
    return id


def player_name(text: str) -> str:
    if not is_player_name(text):
        raise BadInput(f"{text!r} cannot be a player's name, which is one word of at most 16 characters")
    return text


def absolute(path: str) -> Path:
    if "\0" in path or not path:
        raise BadInput(f"{path!r} is not a path")
    return Path(os.path.abspath(path))


def beside(base: Path, path: str) -> Path:
    """A path as a file in the folder `base` wrote it, perhaps on Windows."""
    return absolute(os.path.join(base, os.path.expanduser(path.replace("\\", "/"))))


def read_text(path: str | Path, what: str) -> str:
    try:
        if not os.path.isfile(path):
            raise BadInput(f"There is no {what} file at {path}")
        if os.path.getsize(path) > MAX_FILE_BYTES:
            raise BadInput(f"The {what} {path} is larger than {MAX_FILE_BYTES >> 20} MiB")
        return decode(Path(path).read_bytes())
    except OSError as error:
        raise BadInput(f"The {what} {path} cannot be read: {error.strerror}") from error


def parse_json_text(text: str, file: str) -> Any:
    try:
        return parse_json(text, file)
    except PackError as error:
        problem = error.problem
        raise BadInput(str(problem), Location(problem.file, problem.line, column=problem.column)) from error


def convert(value: Any, shape: type[_Shape], origin: object) -> _Shape:
    """Check JSON against Structs that forbid unknown keys."""
    try:
        return msgspec.convert(value, shape, strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        fault = None if isinstance(error, RecursionError) else next(_unknown_keys(value, shape), None)
        raise BadInput(f"{origin}: {fault or str(error).replace('`$.', '`') + '.'}") from error


def _unknown_keys(value: Any, shape: type) -> Iterator[str]:
    from msgspec import inspect

    waiting = [(value, inspect.type_info(shape), "")]
    for part, info, place in waiting:
        match info, part:
            case inspect.Metadata(), _:
                waiting.append((part, info.type, place))
            case inspect.UnionType(), _:
                waiting += ((part, option, place) for option in info.types)
            case inspect.CollectionType(), list():
                waiting += ((each, info.item_type, f"{place}[{index}]") for index, each in enumerate(part))
            case inspect.DictType(), dict():
                waiting += ((each, info.value_type, f"{place}.{key}") for key, each in part.items())
            case inspect.StructType(), dict() if part.get(info.tag_field) == info.tag:
                known = {field.encode_name: field.type for field in info.fields}
                for key, each in part.items():
                    if key in known:
                        waiting.append((each, known[key], f"{place}.{key}"))
                    elif info.forbid_unknown_fields and key != info.tag_field:
                        yield f"Unknown key `{key}`{place and f' - at `{place[1:]}`'}.{did_you_mean(key, known)}"


class Includes:
    """Follows files that name one another, and refuses a cycle or a flood."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._count = 0

    def read(self, path: Path, via: tuple[Path, ...]) -> Any:
        self._count += 1
        if path in via:
            raise BadInput(f"A {self._what} includes itself: {' -> '.join(file.name for file in (*via, path))}")
        if self._count > MAX_INCLUDES:
            raise BadInput(f"A {self._what} can include at most {MAX_INCLUDES} files")
        content = parse_json_text(read_text(path, self._what), str(path))
        return {key: value for key, value in content.items() if key != "$schema"} if type(content) is dict else content
