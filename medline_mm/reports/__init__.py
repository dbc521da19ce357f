"""Self-contained HTML pages.

`run_report` and `review` gather their values, with `plots`, and `render` puts them into a template.
"""

from typing import Any

import jinja2


def render(template: str, **values: Any) -> str:
    """Values are escaped, so that names and sentences stay text."""
    loader = jinja2.PackageLoader(__name__)
    pages = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    pages.filters["thousands"] = "{:,}".format
    return pages.get_template(template).render(values)
