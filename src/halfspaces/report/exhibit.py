"""A figure or a table of the report."""

import re
from functools import cached_property
from pathlib import Path
from typing import Literal

from markupsafe import Markup
from pydantic import BaseModel

from halfspaces.report import typeset
from halfspaces.report.formats import Rows, read_shown

BOLD_OPENING = re.compile(r"\A\s*<p><strong>(.*?)\.?</strong>", re.DOTALL)


class Exhibit(BaseModel):
    """As its rule declares it, with `figure(name, topic)` or `table(name, topic)`."""

    kind: Literal["figures", "tables"]
    file: Path
    topic: str
    page: str
    caption: Path
    modules: list[str]  # of the job that writes it, then of the jobs that it rests on

    @property
    def name(self) -> str:
        return self.file.stem

    @property
    def anchor(self) -> str:
        return f"{self.kind}-{self.name}"

    @cached_property
    def _html(self) -> str:
        return str(typeset.caption(self.caption))

    @property
    def title(self) -> Markup:
        """The bold sentence that opens the caption, or else the name."""
        opening = BOLD_OPENING.match(self._html)
        return Markup(opening[1]) if opening else Markup("<code>{}</code>").format(self.name)

    @property
    def legend(self) -> Markup:
        """The rest of the caption."""
        return Markup(BOLD_OPENING.sub("<p>", self._html))

    @property
    def claims(self) -> list[str]:
        """Those that its caption links to."""
        return re.findall(r'href="#claim-([^"]+)"', self._html)

    @property
    def rows(self) -> Rows:
        return read_shown(self.file.with_suffix(".json"))
