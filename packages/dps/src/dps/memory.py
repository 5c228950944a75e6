"""Garbage collection while whole packs are parsed."""

import gc

import click


def stop_collecting() -> None:
    """What is imported and parsed is kept to the subcommand's end, so looking for cycles would only add to the time."""
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    click.get_current_context().call_on_close(gc.freeze)
