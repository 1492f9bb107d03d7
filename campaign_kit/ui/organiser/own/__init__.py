"""The club's own counters, buildings, marks, tables, names and army sizes."""

from itertools import count, takewhile
from typing import Any, get_args

from markupsafe import Markup

from campaign_kit import drawing
from campaign_kit.drawing.legend import small_svg
from campaign_kit.drawing.pieces import badge
from campaign_kit.looks import look_of
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.edits import own, own_tables
from campaign_kit.rules.core.own import NAMED, SIGNS, WHENS, Naming
from campaign_kit.rules.core.tables import OWN_DICE, own_title
from campaign_kit.ui.kit import FieldError, Form, organiser_handler
from campaign_kit.words import LANGUAGES

from ..section import Section


class OwnSection(Section):
    template = "own.html"

    def context(self) -> dict[str, Any]:
        state = self.state
        given = {each.term: each for each in state.own.names}
        return {
            "own": state.own,
            "art": Markup(drawing.definitions(look_of(self.state))),
            "picture": lambda sign: Markup(small_svg(badge(look_of(self.state), sign, 1.3))),
            "spare_sign": lambda kind: own.spare_sign(state, kind),
            "signs": self.options("sign", SIGNS),
            "whens": self.options("own_when", WHENS),
            "dice": [(name, name) for name in OWN_DICE],
            "title": own_title,
            "namings": [
                (given.get(term, Naming(term)), dict(zip(LANGUAGES, counts, strict=True)))
                for term, counts in NAMED.items()
                if state.has(term)
            ],
        }

    @organiser_handler
    def set_sizes(self, form: Form) -> str:
        """An emptied line goes."""
        sent = set(form)
        lines = takewhile(lambda line: f"turn_{line}" in sent, count())
        sizes = tuple(
            (form.number(f"turn_{line}", 1, limits.TURNS), form.number(f"points_{line}", 1, limits.POINTS))
            for line in lines
            if f"points_{line}" in form
        )
        return self.send(own.SetSizes(sizes))

    @organiser_handler
    def set_counter(self, form: Form) -> str:
        with form.about("name"):
            return self.send(own.SetCounter(form.name("name"), form.text("old") or None))

    @organiser_handler
    def set_feature(self, form: Form) -> str:
        edit = own.SetFeature(
            form.choice("kind", ("buildings", "marks")),
            form.name("name"),
            form.text("old") or None,
            form.choice("sign", SIGNS),
            form.optional_number("worth", 0, limits.WORTH),
            form.flag("buildable"),
        )
        with form.about("name"):
            return self.send(edit)

    @organiser_handler
    def remove(self, form: Form) -> str:
        if form.text("kind") == "tables":
            return self.send(own_tables.RemoveTable(form.text("old")))
        return self.send(own.RemoveThing(form.choice("kind", get_args(own.Kind)), form.text("old")))

    @organiser_handler
    def add_table(self, form: Form) -> str:
        name, results = form.name("name"), tuple(filter(str.strip, form.text("results").splitlines()))
        if not results:
            raise FieldError("results", "own_things.results_needed")
        return self.send(
            own_tables.AddTable(name, results, form.choice("die", OWN_DICE), form.choice("when", WHENS))
        )

    @organiser_handler
    def change_table(self, form: Form) -> str:
        edit = own_tables.ChangeTable(form.text("old"), form.name("name"), form.choice("when", WHENS))
        with form.about("name"):
            return self.send(edit)

    @organiser_handler
    def set_name(self, form: Form) -> str:
        term = form.choice("term", NAMED)
        forms = []
        for language, many in zip(LANGUAGES, NAMED[term], strict=True):
            fields = [f"{language}_{index}" for index in range(many)]
            if 0 < len(empty := [field for field in fields if field not in form]) < many:
                raise FieldError(empty[0], "own_things.form_needed")
            forms.append(tuple(map(form.text, fields)))
        return self.send(own.SetNaming(term, *forms))
