"""What earlier exports wrote. It tells a change in the notebook from one on disk, and lives in the pack."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

import msgspec

from datapack_sandbox_kernel.export.tags import ExportedTag
from mcf_lang.packs import PackError
from mcf_lang.packs.contents import decode, parse_json

RECORD_FILE = ".dps-export.json"


class Record(msgspec.Struct):
    """By path in the pack."""

    fingerprints: dict[str, str] = {}
    tags: dict[str, ExportedTag] = {}

    def to_text(self) -> str:
        return json.dumps(msgspec.to_builtins(self), indent=2) + "\n"


def read_record(folder: Path) -> Record:
    """Without one, every file on disk counts as the author's own, which loses nothing."""
    try:
        return msgspec.json.decode(decode((folder / RECORD_FILE).read_bytes()), type=Record)
    except (FileNotFoundError, msgspec.DecodeError):
        return Record()


def fingerprint(name: str, text: str) -> str:
    """The same after an editor or Git has changed only the line ends or the layout of JSON."""
    text = text.replace("\r\n", "\n").rstrip("\n")
    if name.endswith(".json"):
        with suppress(PackError):
            text = json.dumps(parse_json(text, name))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
