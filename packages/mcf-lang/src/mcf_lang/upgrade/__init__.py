"""Rewriting packs for a later version, a release at a time, by the table of changes in `changes/`."""
