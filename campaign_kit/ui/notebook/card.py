"""The card on the notebook's map: who is waited for, the buttons, a refusal, the slider and the legend."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets
from markupsafe import Markup

WIDTH = 270
Press = tuple[str, Callable[[], None], bool]  # a label, what it does, whether it is lit
ALARM = "color: #c0392b; font-weight: 600"
# Jupyter marks a widget whose kernel has restarted. By then only the browser can say so.
_WHEN_LOST = """<style>
.ck-map-card.jupyter-widgets-disconnected > * { display: none !important }
.ck-map-card.jupyter-widgets-disconnected > .ck-lost { display: block !important }
.ck-map-card::before, .ck-lost::before { display: none !important }
</style>"""


class Card(widgets.VBox):
    def __init__(self, height: int, when_lost: str) -> None:
        self.heading, self.remark, self.legend, self.when = (widgets.HTML() for _ in range(4))
        self.buttons = widgets.VBox(layout={"flex": "none"})
        self.slider = widgets.IntSlider(min=0, max=0, readout=False, layout={"width": "auto", "flex": "1"})
        self.player = widgets.Play(min=0, max=0, interval=900, show_repeat=False, layout={"width": "84px"})
        self._link = widgets.jslink((self.player, "value"), (self.slider, "value"))
        self.history = widgets.HBox([self.player, self.slider], layout={"flex": "none"})
        lost = widgets.HTML(layout={"display": "none"}).add_class("ck-lost")
        self.write(lost, when_lost, ALARM)
        lost.value += _WHEN_LOST
        layout = {
            "width": f"{WIDTH}px",
            "max_width": "60vw",
            "max_height": f"{height - 40}px",
            "padding": "6px",
            "overflow": "hidden auto",
        }
        parts = [self.when, self.history, self.heading, self.remark, self.buttons, self.legend, lost]
        super().__init__(parts, layout=layout)
        self.add_class("ck-map-card")

    def write(self, where: widgets.HTML, text: str, style: str = "") -> None:
        # Widgets do not escape, and Jupyter reads text between dollar signs as a formula.
        block = Markup('<div class="tex2jax_ignore mathjax_ignore" style="line-height: 1.35; {}">{}</div>')
        where.value = str(block.format(f"overflow-wrap: anywhere; {style}", text)) if text else ""

    def offer(self, presses: Sequence[Press]) -> None:
        """New buttons each time, so that a second click on an old one cannot answer the next decision."""
        old, self.buttons.children = self.buttons.children, [_button(*press) for press in presses]
        for button in old:
            _close(button)

    def close(self) -> None:
        if self.comm is not None:
            self._link.close()
            for child in self.children:
                _close(child)
        super().close()


def _button(label: str, work: Callable[[], None], lit: bool) -> widgets.Button:
    button = widgets.Button(description=label, tooltip=label, button_style="primary" if lit else "")
    button.layout.width = "auto"
    button.on_click(lambda _: work())
    return button


def _close(widget: widgets.DOMWidget) -> None:
    """ipywidgets keeps every widget, with its layout and style, until it is closed."""
    for child in getattr(widget, "children", ()):
        _close(child)
    for part in (widget.layout, getattr(widget, "style", None), widget):
        if part is not None:
            part.close()
