"""A page in a notebook's cell."""

import html
import re
from collections.abc import Mapping
from urllib.parse import quote

# Without this base, a link within the page would be resolved against the notebook's address.
HEAD = """<head><base href="about:srcdoc"><script>new ResizeObserver(([page]) => {
frameElement.style.height = Math.ceil(page.contentRect.height) + "px";
}).observe(document.documentElement)</script>"""


def framed(page: str, text: str, files: Mapping[str, str] = {}) -> str:
    """A frame keeps the page's styles and the notebook's apart. Its `files` become downloads.

    A notebook that is not trusted drops the frame and the style, which uncovers the page's
    tables, or else its `text`.
    """
    tables = re.findall("(?:<h2>(?:(?!</h2>).)*</h2><div[^>]*>)?<table.*?</table>", page)
    plain = re.sub("</?div[^>]*>", "", "".join(tables)) or f"<pre>{html.escape(text)}</pre>"
    for name, contents in files.items():
        if (link := f'href="{name}"') in page:
            page = page.replace(link, f'download="{name}" href="data:,{quote(contents)}"')
    page = page.replace("<head>", HEAD, 1).replace("&", "&amp;").replace("'", "&#39;")
    return (
        f"<iframe title='Trouble' srcdoc='{page}' "
        "style='width: 100%; height: 40em; max-height: 90em; border: 0'></iframe>"
        f"<style>.trouble-plain {{ display: none }}</style><div class='trouble-plain'>{plain}</div>"
    )
