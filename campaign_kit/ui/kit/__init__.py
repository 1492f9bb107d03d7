"""What every screen is made of: a `View` renders a template, and its `@handler` methods take the presses."""

from campaign_kit.sheets.files import MEGABYTE

from .form import FieldError, Form, Typed, go_on_anyway
from .reads import derived
from .routes import Download, Request, root_view, route
from .templates import render
from .uploads import Upload
from .view import View, handler, host_handler, organiser_handler
from .visit import Visit

__all__ = [
    "MEGABYTE",
    "Download",
    "FieldError",
    "Form",
    "Request",
    "Typed",
    "Upload",
    "View",
    "Visit",
    "derived",
    "go_on_anyway",
    "handler",
    "host_handler",
    "organiser_handler",
    "render",
    "root_view",
    "route",
]
