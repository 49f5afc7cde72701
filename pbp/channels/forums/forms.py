"""A page's form, as a browser without JavaScript would send it."""

from dataclasses import dataclass
from urllib.parse import urljoin

from selectolax.lexbor import LexborNode

from .web import Response


@dataclass
class Form:
    action: str
    fields: dict[str, str]
    """Those that are sent unless they are changed."""
    names: set[str]
    """Of every control, buttons and file fields among them."""


def form_with(response: Response, name: str) -> Form | None:
    """The last form with a control of this name: a quick login box comes before the real one."""
    for element in reversed(response.page.css("form")):
        controls = element.css("input[name], textarea[name], button[name]")
        names = {control.attributes["name"] or "" for control in controls}
        if name in names:
            fields = {
                control.attributes["name"] or "": _value(control)
                for control in controls
                if _is_sent(control)
            }
            action = urljoin(response.url, element.attributes.get("action") or "")
            return Form(action.partition("#")[0], fields, names)
    return None


def _is_sent(control: LexborNode) -> bool:
    kind = (control.attributes.get("type") or "text").lower()
    if kind in ("checkbox", "radio"):
        return "checked" in control.attributes
    return control.tag == "input" and kind in ("hidden", "text")


def _value(control: LexborNode) -> str:
    unnamed = "on" if control.attributes.get("type") == "checkbox" else ""
    return control.attributes.get("value") or unnamed
