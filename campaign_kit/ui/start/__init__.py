"""What the host sees while no campaign is open."""

from pathlib import Path
from typing import Any

import param

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Keeper
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.records import DEFAULT_LOOK, LOOK_NAMES
from campaign_kit.storage.archive import unpack
from campaign_kit.storage.backups import backups, choices, latest, loss
from campaign_kit.storage.folder import holds_campaign, located
from campaign_kit.storage.restoring import restore
from campaign_kit.storage.store import check
from campaign_kit.ui.kit import FieldError, Form, View, Visit, host_handler
from campaign_kit.ui.kit.uploads import LARGEST_FROM_HOST

from .new import NewCampaign
from .opening import demo_folder, needs_backup, open_demo, put_on_show
from .pictures import banner
from .places import campaigns_folder, folder_for, known_campaigns, subfolders
from .shortcut import make_shortcut

_LISTED_FOLDERS = 300


class StartPage(View):
    template = "start.html"
    remembered = ("page",)

    page = param.String("home", doc='"home", "new" or "browse".')
    browsed = param.ClassSelector(class_=Path, doc="The folder whose folders are listed.")
    restoring = param.ClassSelector(class_=Path, doc="The campaign whose backups are on show.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.new = NewCampaign(visit, done=lambda: self.param.update(page="home"))
        if (folder := visit.server.folder) and holds_campaign(folder):
            self.restoring = folder

    def context(self) -> dict[str, Any]:
        if self.visit.server.quitting:
            return {"page": "stopped"}
        if self.restoring:
            offered, lost = choices(self.restoring), loss(self.restoring)
            return {
                "page": "restore",
                "choices": offered,
                "problems": [] if offered else [each for each in check(self.restoring) if each != lost],
                "lost": lost,
                "backups": [each for each in backups(self.restoring) if each not in offered],
            }
        if self.page == "new":
            return {"page": "new"}
        if self.page == "browse":
            return {"page": "browse", **self._listing()}
        home, language = self.visit.server.home, self.visit.language
        known = known_campaigns(home)
        return {
            "page": "home",
            "known": [(each, latest(each.folder)) for each in known],
            "demos_made": {look: holds_campaign(demo_folder(home, language, look)) for look in LOOK_NAMES},
            "banner": banner(),
            "largest": LARGEST_FROM_HOST,
        }

    @host_handler
    def go(self, form: Form) -> None:
        if self.restoring == self.visit.server.folder:
            self.visit.server.folder = None
        self.param.update(page=form.choice("page", ("home", "new", "browse")), restoring=None)

    @host_handler
    def open(self, form: Form) -> None:
        with form.about("folder"):
            self._open(_folder(form))

    @host_handler
    def browse(self, form: Form) -> None:
        """A campaign is opened, and any other folder is looked into."""
        folder = _folder(form)
        if holds_campaign(folder) or not folder.is_dir():
            self.open(form)
        else:
            self.browsed = folder

    @host_handler
    def open_zip(self, form: Form) -> None:
        upload = form.file("zip", LARGEST_FROM_HOST)
        folder = self.new.asked_folder or folder_for(Path(upload.name).stem)
        with form.about("zip"):
            unpack(upload.file, folder)
            self._open(folder)

    @host_handler
    def demo(self, form: Form) -> None:
        server, look = (
            self.visit.server,
            form.choice("look", LOOK_NAMES) if form.text("look") else DEFAULT_LOOK,
        )
        put_on_show(server, open_demo(server.home, self.visit.language, look, afresh=form.flag("afresh")))

    @host_handler
    def show_backups(self, form: Form) -> None:
        self.restoring = _folder(form)

    @host_handler
    def restore(self, form: Form) -> None:
        folder = _folder(form)
        restore(folder, form.text("backup"))
        self._open(folder)

    @host_handler
    def shortcut(self, form: Form) -> Message:
        make_shortcut(self.visit.server.home)
        return message("launch.shortcut_made")

    @host_handler
    def quit(self, form: Form) -> None:
        server = self.visit.server
        if not server.standalone or server.keeper is not None:
            raise CampaignError("kit.screen_changed")
        server.param.update(quitting=True, changes=server.changes + 1)

    def _open(self, folder: Path) -> None:
        try:
            keeper = Keeper.open(folder)
        except CampaignError as error:
            if not needs_backup(error):
                raise
            self.restoring = folder
        else:
            put_on_show(self.visit.server, keeper)
            self.page = "home"

    def _listing(self) -> dict[str, Any]:
        wanted = self.browsed or campaigns_folder()
        here = next((each for each in (wanted, *wanted.parents) if each.is_dir()), wanted)
        inside = subfolders(here)
        return {
            "here": here,
            "inside": [(each, holds_campaign(each)) for each in inside[:_LISTED_FOLDERS]],
            "unlisted": len(inside[_LISTED_FOLDERS:]),
        }


def _folder(form: Form) -> Path:
    """Windows' "Copy as path" adds quotes, and the journal is as likely to be picked as its folder."""
    if not (typed := form.text("folder").strip('"')):
        raise FieldError("folder", "start.folder_needed")
    try:
        path = located(typed)
        return path.parent if path.is_file() and holds_campaign(path.parent) else path
    except (OSError, RuntimeError, ValueError):
        raise FieldError("folder", "storage.no_folder", folder=typed[:200]) from None
