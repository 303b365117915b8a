"""QR codes, for links that people open with a phone's camera."""

from functools import lru_cache

import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

_QUIET_ZONE = 4
"""The white margin that scanners need, in modules."""


def svg(link: str) -> SafeString:
    """The code as an inline picture. It is black on white in any theme, and fills its parent."""
    size, path = _drawing(link)
    return format_html(
        '<svg class="qr" viewBox="0 0 {size} {size}" role="img" aria-label="{label}" '
        'shape-rendering="crispEdges"><path fill="#fff" d="M0 0h{size}v{size}H0z"/>{path}</svg>',
        size=size,
        label=_("QR code of the link"),
        path=SafeString(path),
    )


@lru_cache(maxsize=1000)
def _drawing(link: str) -> tuple[int, str]:
    code = segno.make_qr(link)
    picture = code.svg_inline(border=_QUIET_ZONE, lineclass=None)
    size = int(code.symbol_size(border=_QUIET_ZONE)[0])
    return size, picture[picture.index("<path") : picture.rindex("</svg>")]
