"""A drawing that shows in a notebook and saves to a file."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from ..errors import DrsRolesError
from ..files import StrPath, open_output

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@cache
def template(name: str) -> Template:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(name)


def printable(text: str) -> str:
    """Replace the characters that would make an SVG file unreadable."""
    return _NOT_XML.sub("\ufffd", text)


@dataclass(frozen=True, repr=False)
class Picture:
    """SVG, or a piece of HTML, in which all text is escaped."""

    markup: str

    @property
    def is_svg(self) -> bool:
        return self.markup.startswith("<svg")

    def save(self, path: StrPath) -> None:
        """Write an .svg or an .html file."""
        suffixes = (".svg", ".html") if self.is_svg else (".html",)
        suffix = Path(path).suffix.lower()
        if suffix not in suffixes:
            raise DrsRolesError(f"{path}: this picture is saved as {' or '.join(suffixes)}")
        content = self.markup
        if suffix == ".html":
            content = template("picture.html").render(picture=Markup(content))
        with open_output(path) as file:
            file.write(content + "\n")

    def __html__(self) -> str:
        return self.markup

    def _repr_html_(self) -> str:
        return self.markup

    def __repr__(self) -> str:
        return "<Picture: show it in a notebook, or save() it>"
