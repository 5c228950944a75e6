"""Pictures of a world, drawn with NumPy and no GPU. docs/architecture.md has a map of this package."""

from .renderer import Renderer

__all__ = ["Renderer"]
