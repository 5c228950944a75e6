"""Layered settings. From weakest to strongest: defaults, the user's file, the environment, the project's file."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from serve_client.errors import SettingsError
from serve_client.protocol import MAX_PICTURE_SIDE, MIN_PICTURE_SIDE, Ground, Json, Long, Position, RenderParams, Side
from serve_client.settings_files import PROJECT_FILE, user_file

_PICTURE = RenderParams()
_Side = Annotated[int, Meta(ge=MIN_PICTURE_SIDE, le=MAX_PICTURE_SIDE)]


class RenderSettings(Struct, rename="camel", frozen=True):
    width: _Side = _PICTURE.width
    height: _Side = _PICTURE.height
    fov: Annotated[float, Meta(ge=10, le=150)] = _PICTURE.field_of_view
    render_distance: Annotated[float, Meta(gt=0.05)] = _PICTURE.render_distance
    transparent_background: bool = False
    show_hud: bool = False
    show_debug_overlay: bool = False
    position: Position | None = None
    yaw: float = 0.0
    pitch: float = 0.0
    dimension: str = _PICTURE.dimension
    camera_from: Side | None = None


class LintSettings(Struct, rename="camel", frozen=True):
    ignore: tuple[str, ...] = ()  # diagnostic codes to silence
    allowed_commands: tuple[str, ...] = ()  # root commands that mods add

    def extended(self, ignore: Iterable[str], allowed_commands: Iterable[str]) -> "LintSettings":
        return LintSettings((*self.ignore, *ignore), (*self.allowed_commands, *allowed_commands))


class Settings(Struct, rename="camel", frozen=True):
    """Paths are absolute. Change a copy with `msgspec.structs.replace`."""

    version: str | None = None  # None when nobody chose one
    packs: tuple[str, ...] = ()
    resource_packs: tuple[str, ...] = ()
    minecraft_assets: str | None = None
    data_jar: str | None = field(default=None, name="clientJar")
    player_skins: dict[str, str] = {}
    default_player: str | None = "Steve"
    camera_player: str | None = None
    camera_entity: str | None = None
    auto_render: bool = True
    strict: bool = False
    seed: Long | None = None
    ground: Ground = "flat"
    cli_jar: str | None = None
    render: RenderSettings = field(default_factory=RenderSettings)
    lint: LintSettings = field(default_factory=LintSettings)
    warnings: tuple[str, ...] = ()  # not a key: what the user should be told about their files

    @property
    def client_jar(self) -> str | None:
        """The game's client JAR, which holds vanilla's data as well as its art."""
        assets = self.minecraft_assets
        return self.data_jar or (assets if assets and os.path.isfile(assets) else None)

    def render_params(self) -> RenderParams:
        view = msgspec.structs.asdict(self.render)
        return RenderParams(
            field_of_view=view.pop("fov"),
            camera_player=self.camera_player,
            camera_entity=self.camera_entity,
            strict_assets=self.strict,
            minecraft_assets=self.minecraft_assets,
            resource_packs=list(self.resource_packs),
            player_skins=self.player_skins,
            **view,
        )


_SECTIONS: dict[str, type[Struct]] = {"render": RenderSettings, "lint": LintSettings}
_PATH_KEYS = ("packs", "resourcePacks", "minecraftAssets", "clientJar", "playerSkins", "cliJar")
_VARIABLES = {
    "DPS_VERSION": "version",
    "DPS_PACKS": "packs",
    "DPS_RESOURCE_PACKS": "resourcePacks",
    "DPS_MINECRAFT_ASSETS": "minecraftAssets",
    "DPS_CLIENT_JAR": "clientJar",
    "DPS_DEFAULT_PLAYER": "defaultPlayer",
    "DPS_CAMERA_PLAYER": "cameraPlayer",
    "DPS_AUTO_RENDER": "autoRender",
    "DPS_STRICT": "strict",
    "DPS_CLI_JAR": "cliJar",
}


def load_settings(directory: str | os.PathLike[str] = ".", environ: Mapping[str, str] = os.environ) -> Settings:
    """Read the settings for the project in `directory`.

    Raises `SettingsError` for a file or a variable that cannot be used. Misspelt keys go to `Settings.warnings`.
    """
    warnings: list[str] = []
    own_file, project_file = user_file(environ), os.path.abspath(os.path.join(directory, PROJECT_FILE))
    if environ.get("DPS_KERNEL_CONFIG") and not os.path.exists(own_file):
        warnings.append(f"DPS_KERNEL_CONFIG names {own_file}, which does not exist")
    user, project = _read_file(own_file, warnings), _read_file(project_file, warnings)
    if project.pop("cliJar", None) and project_file != own_file:
        warnings.append(
            f"{project_file}: 'cliJar' is ignored, since a project's file cannot name a program to run. "
            f"Set DPS_CLI_JAR, or put the key in {own_file}"
        )
    merged: Json = {section: {} for section in _SECTIONS}
    for layer in (user, _read_environment(environ), project):
        _merge(merged, layer)
    return msgspec.convert({**merged, "warnings": warnings}, Settings, strict=False)


def user_cli_jar(environ: Mapping[str, str]) -> str | None:
    """The JAR that the user's own file names."""
    return _read_file(user_file(environ), []).get("cliJar")


def _merge(merged: Json, layer: Json) -> None:
    # There is one camera: a layer that chooses one replaces the choice of the layers below it.
    if layer.get("render", {}).get("position"):
        layer = {**layer, "cameraPlayer": None, "cameraEntity": None}
    elif layer.get("cameraEntity") or layer.get("cameraPlayer"):
        layer = {**layer, "cameraPlayer" if layer.get("cameraEntity") else "cameraEntity": None}
        merged["render"]["position"] = None
    elif layer.get("render", {}).get("cameraFrom"):
        layer = {**layer, "cameraPlayer": None, "cameraEntity": None}
        merged["render"]["position"] = None
    for key, value in layer.items():
        merged[key] = {**merged[key], **value} if key in _SECTIONS else value


def _read_file(path: str, warnings: list[str]) -> Json:
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as stream:
            layer = json.load(stream)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise SettingsError("INPUT_FORMAT", f"{path} cannot be read: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise SettingsError(
            "INPUT_FORMAT", f"{path} is not plain JSON in UTF-8, with no comment or trailing comma: {error}"
        ) from error
    if not isinstance(layer, dict):
        raise SettingsError("INPUT_FORMAT", f'{path} must hold a JSON object, such as {{"version": "26.2"}}')
    warnings += (f"{path}: {problem}" for problem in _unknown_keys(layer))
    layer.pop("warnings", None)
    try:
        msgspec.convert(layer, Settings, strict=False)
    except msgspec.ValidationError as error:
        raise SettingsError("INPUT_FORMAT", f"{path}: {str(error).replace('`$.', '`')}") from error
    return _with_absolute_paths(layer, os.path.dirname(path))


def _unknown_keys(layer: Json) -> Iterator[str]:
    known = [key for key in Settings.__struct_encode_fields__ if key != "warnings"]
    given = list(layer)
    for name, section in _SECTIONS.items():
        known += (f"{name}.{key}" for key in section.__struct_encode_fields__)
        if isinstance(layer.get(name), dict):
            given += (f"{name}.{key}" for key in layer[name])
    for key in given:
        if key in layer and "." in key and key in known:
            yield 'unknown key {!r}. Write it as {{"{}": {{"{}": ...}}}}'.format(key, *key.split("."))
        elif key not in known:
            from mcf_lang.spelling import close_matches

            by_last_word = {name.rpartition(".")[2].lower(): name for name in known}
            close = close_matches(key.rpartition(".")[2], by_last_word)
            yield f"unknown key {key!r}" + (f". Did you mean {by_last_word[close[0]]!r}?" if close else "")


def _read_environment(environ: Mapping[str, str]) -> Json:
    layer: Json = {}
    defaults = msgspec.to_builtins(Settings())
    for variable, key in _VARIABLES.items():
        if not (text := environ.get(variable, "").strip()):
            continue
        if isinstance(defaults[key], bool):
            if text.lower() not in ("true", "false"):
                raise SettingsError("INPUT_FORMAT", f"{variable} must be true or false, not {text!r}")
            layer[key] = text.lower() == "true"
        elif isinstance(defaults[key], tuple):
            layer[key] = [path for path in text.split(os.pathsep) if path]
        else:
            layer[key] = text
    return _with_absolute_paths(layer, ".")


def _with_absolute_paths(layer: Json, base: str) -> Json:
    def absolute(value: Any) -> Any:
        if isinstance(value, list):
            return [absolute(path) for path in value]
        if isinstance(value, dict):
            return {name: absolute(path) for name, path in value.items()}
        # A file written on Windows travels with its project.
        return os.path.abspath(os.path.join(base, os.path.expanduser(value.replace("\\", "/")))) if value else value

    return {key: absolute(value) if key in _PATH_KEYS else value for key, value in layer.items()}
