"""Finding and running templates."""

import inspect
import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, ClassVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ..api import Meter, listing
from ..markup import inert
from ..rulesets import AnyRules
from .folding import folded
from .pages import Page


def _as_text(value: Any) -> str:
    """Whatever a template prints is text. Only the template's own source can make a tag."""
    if type(value) is int:
        return f"{value:,}"
    return "" if value is None else inert(str(value))


def _change(amount: int) -> str:
    return f"{'▲' if amount > 0 else '▼'}{abs(amount):,}" if amount else ""


def label_of(key: str) -> str:
    """What a sheet's number is called where the game gives it no label: "Gold", or "XP"."""
    return key.upper() if len(key) < 3 else key.title()


def amounts(by_key: Mapping[str, int], meters: Sequence[Meter] = ()) -> str:
    labels = {key: label_of(key) for key in by_key}
    labels |= {meter.key: meter.label for meter in meters}
    return ", ".join(f"{n:+,} {labels[key]}" for key, n in by_key.items())


def _short(amount: int) -> str:
    """A number that fits a phone's table."""
    if abs(amount) < 100_000:
        return f"{amount:,}"
    digits = str(amount)
    if len(digits) > 15:
        return f"{digits[0]}.{digits[1]}e{len(digits) - 1}"
    scale = (len(digits) - 1) // 3
    whole = len(digits) - 3 * scale
    fraction = f".{digits[whole]}" if whole < 3 else ""
    return f"{digits[:whole]}{fraction}{' kMBT'[scale]}"


def web_page(name: str, page: Mapping[str, Any]) -> str:
    return _web().get_template(f"{name}.html").render(page)


@cache
def _web() -> Environment:
    loader = FileSystemLoader(str(files("pbp_templates") / "web"))
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters |= {"short": _short, "listing": listing}
    return environment


class _Sandbox(ImmutableSandboxedEnvironment):
    """Jinja's sandbox. Its verdict on an attribute goes by the object's type, so it is kept."""

    _verdicts: ClassVar[dict[tuple[type, str], bool]] = {}

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        key = (type(obj), attr)
        if key not in self._verdicts:
            self._verdicts[key] = super().is_safe_attribute(obj, attr, value)
        return self._verdicts[key]


class Renderer:
    """Looks for a template in the host's folder, then the game's, then the common one."""

    def __init__(self, overrides: Path | None = None) -> None:
        self._overrides = overrides
        self._environments: dict[type[AnyRules] | None, ImmutableSandboxedEnvironment] = {}

    def render(self, rules: AnyRules | None, name: str, page: Page) -> str:
        template = self.environment(type(rules) if rules else None).get_template(f"{name}.bbcode")
        return re.sub(r"\n{3,}", "\n\n", template.render(vars(page))).strip()

    def environment(self, rules: type[AnyRules] | None) -> ImmutableSandboxedEnvironment:
        if rules not in self._environments:
            environment = _Sandbox(
                loader=FileSystemLoader(self._folders(rules), encoding="utf-8-sig"),
                finalize=_as_text,
                undefined=StrictUndefined,
                trim_blocks=True,
                lstrip_blocks=True,
                keep_trailing_newline=True,
                auto_reload=False,
            )
            environment.filters |= {
                "amounts": amounts,
                "change": _change,
                "folded": folded,
                "short": _short,
                "listing": listing,
                "number": "{:,}".format,
                "signed": "{:+,}".format,
            }
            self._environments[rules] = environment
        return self._environments[rules]

    def _folders(self, rules: type[AnyRules] | None) -> list[Path]:
        bundled = Path(str(files("pbp_templates")))
        folders = []
        if self._overrides:
            folders += [self._overrides / rules.name] if rules else []
            folders += [self._overrides / "common", self._overrides]
        if rules:
            folders += [Path(inspect.getfile(rules)).parent / "templates", bundled / rules.name]
        return [*folders, bundled / "common"]
