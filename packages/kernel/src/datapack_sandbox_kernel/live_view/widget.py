"""Answers what `view.js` asks for. The browser keeps the camera and the clock, so nothing runs once it is gone."""

import threading
import uuid
from importlib.resources import files
from typing import Any, Literal

import anywidget
import ipywidgets  # type: ignore[import-untyped]
import msgspec
import traitlets

from datapack_sandbox_kernel.session.session import RESET_HINT, Session
from datapack_sandbox_kernel.views.pictures import SAVED_VIEW_WIDTH, picture_content
from datapack_sandbox_kernel.views.runs import outputs_and_failures
from datapack_sandbox_kernel.views.writers import to_text
from serve_client import Sandbox, SandboxError
from serve_client import protocol as p

_SHOWN_LINES = 6
_FIELD_OF_VIEW = 35
"""The automatic camera's, for which `view.js` works out how far a drag pans."""
_FILES = files(__package__)

ipywidgets.register_comm_target()  # A page that is loaded again asks there for the widgets' state.


class _Request(p.Message):
    window: str
    """One widget can be shown in several places, each with its own camera."""
    kind: Literal["frame", "tick", "keep", "close"]
    view: p.Json = msgspec.field(default_factory=dict)
    ticks: int = 1
    number: int = 0


class _Widget(anywidget.AnyWidget):
    _esm = _FILES.joinpath("view.js").read_text("utf-8")
    _css = _FILES.joinpath("view.css").read_text("utf-8")
    angles = traitlets.List[float]().tag(sync=True)


class LiveView:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._widget = _Widget(angles=list(p.CAMERA_ANGLES[session.settings.render.camera_from]))
        self._windows: dict[str, p.Picture | None] = {}
        """With the latest picture of each."""
        self.still_id = uuid.uuid4().hex
        views, comm_id = session.views.by_comm, self._widget.model_id
        views[comm_id] = self
        self._widget.comm.on_close(lambda _: views.pop(comm_id, None))

    @property
    def bundle(self) -> dict[str, Any]:
        data, _ = self._widget._repr_mimebundle_() or ({}, {})
        return {**data, "text/plain": "Run this cell to open the live view."}

    def first_picture(self) -> p.Picture | None:
        yaw, pitch = self._widget.angles
        return self._frame({"yaw": yaw, "pitch": pitch}).picture

    def refresh(self, *, at_once: bool) -> None:
        if self._windows:
            self._widget.send({"kind": "stale", "atOnce": at_once})

    def receive(self, request: Any) -> None:
        asked = msgspec.convert(request, _Request)
        if asked.kind == "close":
            self._windows.pop(asked.window, None)
        elif asked.kind == "keep":
            self._keep(self._windows.get(asked.window))
        else:
            self._windows.setdefault(asked.window, None)
            threading.Thread(target=self._answer, args=(asked,), name="view", daemon=True).start()

    def _keep(self, picture: p.Picture | None) -> None:
        if picture:
            still = picture_content(picture, SAVED_VIEW_WIDTH, self.still_id)
            self._session.views.publish("update_display_data", still)

    def _answer(self, asked: _Request) -> None:
        reply: p.Json = {"error": "The view has failed"}
        picture = None
        try:
            if asked.kind == "tick":
                reply = self._tick(asked.ticks)
            else:
                frame = self._frame(asked.view)
                picture, frame.picture = frame.picture, None
                reply = msgspec.to_builtins(frame)
        except (SandboxError, msgspec.ValidationError) as error:
            reply = {"error": error.message if isinstance(error, SandboxError) else str(error)}
        finally:  # The window asks for nothing more until it has an answer.
            if picture and asked.window in self._windows:
                self._windows[asked.window] = picture
            reply |= {"kind": asked.kind, "window": asked.window, "number": asked.number}
            reply["busy"] = self._session.views.cell_runs
            self._widget.send(reply, [picture.data] if picture else None)

    def _sandbox(self) -> Sandbox:
        if (sandbox := self._session.live_sandbox) is None:
            raise SandboxError("SESSION_LOST", f"The world is gone. {RESET_HINT}")
        return sandbox

    def _frame(self, view: p.Json) -> p.ViewFrame:
        configured = self._session.settings.render_params()
        own = {"fieldOfView": _FIELD_OF_VIEW, "transparentBackground": False, "strictAssets": False}
        return self._sandbox().view(msgspec.convert(msgspec.to_builtins(configured) | view | own, p.ViewParams))

    def _tick(self, ticks: int) -> p.Json:
        session = self._session
        with session.views.between_cells() as free:
            if not free:
                return {"lines": []}
            session.require_no_reset()
            run = self._sandbox().tick(ticks, traces=False)
        session.views.refresh()
        return {"lines": to_text(outputs_and_failures(run, numbered=False)).splitlines()[-_SHOWN_LINES:]}
