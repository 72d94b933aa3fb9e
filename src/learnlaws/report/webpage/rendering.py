"""Fills a page's template. Every text is escaped, and loses this machine's paths."""

from collections.abc import Callable, Mapping
from importlib.metadata import version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from learnlaws.report.webpage.paths import without_paths
from learnlaws.support.wording import counted


def render(template: str, filters: Mapping[str, Callable[..., Any]], **values: Any) -> str:
    """The page, in ASCII, so that it is the same whatever the terminal's encoding."""
    environment = Environment(
        loader=PackageLoader("learnlaws.report.webpage"),
        autoescape=True,
        finalize=_publishable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"publishable": _publishable, **filters}
    environment.globals |= {"counted": counted, "version": version("learnlaws"), **values}
    return environment.get_template(template).render().encode("ascii", "xmlcharrefreplace").decode()


def _publishable(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return without_paths(str(value)) if is_text and "/" in str(value) else value
