"""A file of a pack, on its way through the releases."""

from dataclasses import dataclass, field

from mcf_lang.upgrade.functions import FunctionFile
from mcf_lang.upgrade.step import Remark


@dataclass
class File:
    entry: str  # empty for a file that the upgrade adds
    kind: str
    id: str
    old: bytes
    new_entry: str = ""
    new: bytes = b""
    text: str = ""
    added_lines: int = 0  # at the top
    function: FunctionFile | None = None
    remarks: dict[tuple[int, str], Remark] = field(default_factory=dict)
