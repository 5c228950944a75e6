"""Mirroring and turning positions and block states, as a structure is placed."""

from __future__ import annotations

from typing import NamedTuple

from serve_engine.rules.core.positions import BY_YAW
from serve_engine.state.blocks import BlockPos, BlockState, Palette
from serve_engine.state.entities import Vector

_QUARTER_TURNS = {"none": 0, "clockwise_90": 1, "180": 2, "counterclockwise_90": 3}
_SWAPPED_BY = {"none": (), "left_right": ("north", "south"), "front_back": ("east", "west")}
_OTHER_SIDE = {"left": "right", "right": "left"}


class Orientation(NamedTuple):
    """The mirror applies first, then the rotation, both about the structure's origin block."""

    rotation: str = "none"
    mirror: str = "none"

    @property
    def _turns(self) -> int:
        return _QUARTER_TURNS[self.rotation]

    def point(self, pos: Vector) -> Vector:
        x, y, z = pos
        x, z = 1 - x if self.mirror == "front_back" else x, 1 - z if self.mirror == "left_right" else z
        for _ in range(self._turns):
            x, z = 1 - z, x
        return x, y, z

    def block(self, pos: BlockPos) -> BlockPos:
        x, y, z = self.point((pos[0] + 0.5, pos[1], pos[2] + 0.5))
        return int(x - 0.5), int(y), int(z - 0.5)

    def yaw(self, yaw: float) -> float:
        return {"front_back": -yaw, "left_right": 180 - yaw}.get(self.mirror, yaw) + 90 * self._turns

    def direction(self, word: str) -> str:
        if word not in BY_YAW:
            return word
        return BY_YAW[(BY_YAW.index(word) + self._turns + 2 * (word in _SWAPPED_BY[self.mirror])) % 4]

    def state(self, palette: Palette, state: BlockState) -> BlockState:
        properties = {self.direction(name): self._value(state, name, value) for name, value in state.properties.items()}
        return palette.state(state.id, properties)

    def _value(self, state: BlockState, name: str, value: str) -> str:
        words = [self.direction(word) for word in value.split("_")]
        if name == "rotation":
            return str(round(self.yaw(int(value) * 22.5) / 22.5) % 16)
        if name == "axis" and self._turns % 2:
            return {"x": "z", "z": "x"}.get(value, value)
        if name == "hinge" and self.mirror != "none":
            return _OTHER_SIDE[value]
        if name == "shape" and state.id.endswith("rail") and words[0] != "ascending":
            return "_".join(sorted(words, key=("north", "south", "east", "west").index))
        # The game swaps a stair's corner only when the mirror turns it round, and front_back misses the inner ones.
        if name == "shape" and value != "straight" and state.properties.get("facing") in _SWAPPED_BY[self.mirror]:
            swapped = self.mirror == "left_right" or words[0] == "outer"
            return f"{words[0]}_{_OTHER_SIDE[words[1]]}" if swapped else value
        return "_".join(words)
