"""A staff map or an atlas, for historical and modern games."""

from campaign_kit.rules.core.records import Terrain

from ..look import Look
from .terrain import symbols


class Plain(Look):
    name = folder = "plain"
    # An army is a counter.
    fields = (
        ("M-13-13h26v26h-26z", "M-14-15h28v31h-28z"),
        ("M0-14.5a14.5 14.5 0 1 0 .01 0z", "M-14-6q0-10 10-10h8q10 0 10 10v13q0 10-10 10h-8q-10 0-10-10z"),
        ("M-13-13h19l7 7v19h-26z", "M-14-15h20l8 8v23h-28z"),
    )

    def motifs(self, terrain: Terrain, variation: int) -> str:
        return symbols(terrain, variation)

    def paper(self, width: float, height: float) -> str:
        return f'<rect width="{width:g}" height="{height:g}" fill="{self.palette.paper}"/>'

    def frame(self, width: float, height: float) -> str:
        """A graduated border, as on a survey's sheet."""

        def line(inset: float, pen: str) -> str:
            size = f'width="{width - 2 * inset:g}" height="{height - 2 * inset:g}"'
            return f'<rect x="{inset:g}" y="{inset:g}" {size} {pen}/>'

        return (
            f'<g fill="none" stroke="{self.palette.ink}" stroke-linejoin="miter">'
            + line(14, 'stroke-width="1.2"')
            + line(16.5, 'stroke-width="5" stroke-dasharray="54"')
            + line(19, 'stroke-width=".7"')
            + f'<path d="M230 97h110M{width - 230:g} 97h-110" stroke-width=".7"/></g>'
        )
