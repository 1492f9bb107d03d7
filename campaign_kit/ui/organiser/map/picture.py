"""Her own picture under the grid. It is aligned on this screen alone, and saved once."""

from typing import Any

import param
from msgspec import structs

from campaign_kit.rules.core.edits.maps import SetPicture, fitted
from campaign_kit.rules.core.messages import Refusal, message
from campaign_kit.rules.core.records import Picture
from campaign_kit.rules.core.state import State
from campaign_kit.storage.pictures import MEGABYTES, keep_picture
from campaign_kit.ui.kit import MEGABYTE, Form, organiser_handler

from ..desk import Look, Tool
from .bench import is_traced

_LARGEST = MEGABYTES * MEGABYTE
# In hex radii, or in degrees.
_STRIDES = {"large": 1.0, "small": 0.2, "tiny": 0.04}
_THINNEST = 0.5
_WAYS = ("across", "down", "size", "width", "height", "turn")


class OwnPicture(Tool):
    template = "picture.html"

    trial = param.ClassSelector(class_=Picture, default=None)
    stride = param.String("small")

    @property
    def is_offered(self) -> bool:
        """Regions that were found on a picture lie where it does."""
        return self.state.about.kind != "territories" and not is_traced(self.state)

    @property
    def picture(self) -> Picture | None:
        """An undo or another organiser may have changed the picture under a trial."""
        saved = self.state.about.picture
        return self.trial if saved and self.trial and self.trial.file == saved.file else saved

    def look(self) -> Look:
        state = self.state
        if self.picture == state.about.picture:
            return Look(state, message("own_map.line_up") if self.picture else None)
        about = structs.replace(state.about, picture=self.picture)
        return Look(State(**{**state.parts(), "about": about}), message("own_map.unsaved"))

    def context(self) -> dict[str, Any]:
        unsaved = self.picture != self.state.about.picture
        return {"largest": _LARGEST, "strides": _STRIDES, "ways": _WAYS, "unsaved": unsaved}

    @organiser_handler
    def upload(self, form: Form) -> str:
        with form.about("picture"):
            file = keep_picture(self.keeper.folder, form.file("picture", _LARGEST).picture)
        return self._save(fitted(self.state, file))

    @organiser_handler
    def set_stride(self, form: Form) -> None:
        self.stride = form.choice("stride", _STRIDES)

    @organiser_handler
    def nudge(self, form: Form) -> None:
        by = form.choice("by", (-1, 1)) * _STRIDES[self.stride]
        self.trial = nudged(self._shown(), form.choice("way", _WAYS), by)

    @organiser_handler
    def quarter_turn(self, form: Form) -> None:
        """For a photograph that was taken sideways. It goes on covering the same ground."""
        turned = nudged(self._shown(), "turn", 90)
        self.trial = _resized(turned, turned.height, turned.width)

    @organiser_handler
    def fit(self, form: Form) -> None:
        shown = self._shown()
        self.trial = structs.replace(fitted(self.state, shown.file), opacity=shown.opacity)

    @organiser_handler
    def fade(self, form: Form) -> None:
        self.trial = structs.replace(self._shown(), opacity=form.number("opacity", 10, 100) / 100)

    @organiser_handler
    def keep(self, form: Form) -> str:
        return self._save(self._shown())

    @organiser_handler
    def discard(self, form: Form) -> None:
        self.trial = None

    @organiser_handler
    def take_away(self, form: Form) -> str:
        return self._save(None)

    def _shown(self) -> Picture:
        if self.picture is None:
            raise Refusal("nothing_to_change")
        return self.picture

    def _save(self, picture: Picture | None) -> str:
        told = self.send(SetPicture(picture))
        self.trial = None
        return told


def nudged(picture: Picture, way: str, by: float) -> Picture:
    if way == "across":
        return structs.replace(picture, x=round(picture.x + by, 3))
    if way == "down":
        return structs.replace(picture, y=round(picture.y + by, 3))
    if way == "turn":
        return structs.replace(picture, rotation=round((picture.rotation + by) % 360, 3))
    wider, taller = {"size": (by, by * picture.height / picture.width), "width": (by, 0), "height": (0, by)}[
        way
    ]
    if round(picture.rotation / 90) % 2 and way != "size":  # on its side, its height runs across the screen
        wider, taller = taller, wider
    return _resized(picture, picture.width + wider, picture.height + taller)


def _resized(picture: Picture, width: float, height: float) -> Picture:
    """About its middle."""
    width, height = max(width, _THINNEST), max(height, _THINNEST)
    box = (picture.x + (picture.width - width) / 2, picture.y + (picture.height - height) / 2, width, height)
    x, y, width, height = (round(length, 3) for length in box)
    return structs.replace(picture, x=x, y=y, width=width, height=height)
