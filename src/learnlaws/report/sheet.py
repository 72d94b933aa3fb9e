"""The parts of a plain HTML page that needs no network. All text gets in escaped."""

import base64
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from learnlaws.support.figures import rendered

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff;
       max-width: 72rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; display: block;
        overflow-x: auto; margin: 1rem 0 }
th, td { text-align: left; vertical-align: top; padding: .2rem 1.5rem .2rem 0;
         border-bottom: 1px solid #ddd }
th + td:last-child { overflow-wrap: anywhere }
h2 { margin-top: 2.2rem } img { max-width: 100% } .adverse { color: #b34700; font-weight: 600 }
"""


def page(title: str, heading: str, parts: Iterable[str]) -> str:
    start = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        element("title", title),
        f"<style>{_STYLE}</style>\n</head>\n<body>",
    ]
    return "\n".join([*start, element("h1", heading), *parts, "</body>\n</html>"])


def element(tag: str, text: str, is_adverse: bool = False) -> str:
    mark = ' class="adverse"' if is_adverse else ""
    return f"<{tag}{mark}>{escape(text)}</{tag}>"


def bullets(items: Iterable[str], is_adverse: Callable[[str], bool] = lambda item: False) -> str:
    return f"<ul>{''.join(element('li', item, is_adverse(item)) for item in items)}</ul>"


def table(rows: Iterable[Iterable[str]], header: Iterable[str] = ()) -> str:
    lines = ["".join(element("th", cell) for cell in header)]
    for first, *rest in rows:
        lines.append(element("th", first) + "".join(element("td", cell) for cell in rest))
    return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines if line) + "</table>"


def picture(figure: Any, description: str) -> str:
    content = base64.b64encode(rendered(figure, "png")).decode()
    return f'<p><img alt="{escape(description)}" src="data:image/png;base64,{content}"></p>'
