"""A screen with one of everything in the kit, at /?view=sampler."""

import param
from panel.custom import JSComponent

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import message
from campaign_kit.ui.kit import Download, View, handler, host_handler, organiser_handler, root_view, route

FILE_LIMIT = 2048


class Board(JSComponent):
    text = param.String()

    _esm = """export function render({model, el}) {
        const button = el.appendChild(document.createElement("button"));
        const show = () => (button.textContent = `Board ${model.text}`);
        button.onclick = () => model.send_msg("tap");
        model.on("text", show);
        show();
    }"""


class Second(View):
    template = "sampler_second.html"
    drawn = 0

    def __init__(self, visit):
        super().__init__(visit)
        self.board = Board(text="late")

    def context(self):
        self.drawn += 1
        return {}


class Broken(View):
    def context(self):
        raise RuntimeError("broken on purpose")


@root_view("sampler")
class Sampler(View):
    remembered = ("tab",)

    tab = param.Selector(objects=["first", "second", "broken"])
    rolls = param.Integer()
    got = param.List()

    def __init__(self, visit):
        super().__init__(visit)
        self.board = Board()
        self.board.on_msg(lambda event: self.attempt(self._tapped))
        self.tabs = {"second": Second(visit), "broken": Broken(visit)}

    def context(self):
        self.board.text = str(self.keeper.revision)
        return {}

    def _tapped(self):
        raise CampaignError("kit.choice_needed")

    @handler
    def switch(self, form):
        self.tab = form.choice("tab", self.param.tab.objects)

    @handler
    def roll(self, form):
        self.rolls += 1

    @handler
    def report(self, form):
        result = form.choice("result", ["win", "draw"])
        self.got = [form.text("story"), form.number("points", 1, 5000), result, form.flag("storm")]
        return message("phase.battles")

    @handler
    def rename(self, form):
        self.got = [form.was("title"), form.name("title")]

    @handler
    def upload(self, form):
        file = form.file("list", FILE_LIMIT)
        return Download(f"copy/{file.name}", file.data)

    @handler
    def crash(self, form):
        raise RuntimeError("a secret detail")

    @organiser_handler
    def lan(self, form):
        self.visit.server.set_lan(form.flag("on"))

    @host_handler
    def close(self, form):
        self.visit.server.close_campaign()

    def unmarked(self, form):
        self.rolls = 99


@route(r"/sampler/(\d+)", organiser=True)
def secret(request, number):
    if number == "13":
        raise RuntimeError("unlucky")
    return Download("тайна.txt", f"{number} {request.language}".encode())
