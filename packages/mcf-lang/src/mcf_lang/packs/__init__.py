"""The one pack loader and resource index."""

from mcf_lang.game.ids import is_valid_id
from mcf_lang.packs.discovery import enclosing_pack, find_packs, guess_version, is_pack
from mcf_lang.packs.index import ResourceIndex, load_packs
from mcf_lang.packs.layout import locate, resource_path
from mcf_lang.packs.pack import HeldPack, Pack, Resource
from mcf_lang.packs.problems import PackError, Problem
from mcf_lang.packs.version_choice import VersionChoice, choose_version

__all__ = [
    "HeldPack",
    "Pack",
    "PackError",
    "Problem",
    "Resource",
    "ResourceIndex",
    "VersionChoice",
    "choose_version",
    "enclosing_pack",
    "find_packs",
    "guess_version",
    "is_pack",
    "is_valid_id",
    "load_packs",
    "locate",
    "resource_path",
]
