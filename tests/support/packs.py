"""Packs written inline: a mapping from path to text, bytes or a JSON value."""

import json
import zipfile

METADATA = {
    "pack": {"description": "", "pack_format": 26, "supported_formats": [26, 81], "min_format": 26, "max_format": 999}
}


def write_pack(folder, files):
    """Write the files, with a `pack.mcmeta` for every version unless they have one (or None in its place)."""
    for name, content in _contents(files):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def zip_pack(file, files, rename=str):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _contents(files):
            entry = zipfile.ZipInfo()
            entry.filename = rename(name)  # On Windows the constructor would mend backslashes.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return file


def _contents(files):
    for name, content in {"pack.mcmeta": METADATA, **files}.items():
        if isinstance(content, dict | list):
            content = json.dumps(content, indent=1)
        if content is not None:
            yield name, content.encode() if isinstance(content, str) else content
