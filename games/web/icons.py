"""The small icons that stand beside text. Each is one path on a grid of 24 by 24."""

from django.utils.html import format_html

_PATHS = {
    "cards": "M11 3h9a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z"
    "m4.5 4.5-3 4.5 3 4.5 3-4.5zM7.5 5v14.5l-1.5.4a2 2 0 0 1-2.4-1.4L1.1 8.6a2 2 0 0 1 1.4-2.4z",
    "check": "m3 12.5 2.8-2.8 4 4 8.4-8.4L21 8.1 9.8 19.3z",
    "flag": "M3 2h2v20H3zm3 1h16v12H6zm1 1v3.3h4.7V4zm9.3 0v3.3H21V4zm-4.6 3.3v3.4h4.6V7.3z"
    "M7 10.7V14h4.7v-3.3zm9.3 0V14H21v-3.3z",
    "flame": "M12 1c1 5 8 7.5 8 14a8 8 0 0 1-16 0c0-3 1.5-5 3-6.5 0 2 1 3 2 3.5 0-4 0-8 3-11z"
    "m0 12c-1.5 2-3 3-3 5a3 3 0 0 0 6 0c0-2-1.5-3-3-5z",
    "people": "M9 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm8.5 2a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM1 21c0-10 16-10"
    " 16 0zm17.5 0c0-3-1-5.5-3-7 4-1.5 8 1.5 8 7z",
    "share": "m12 2 5 5-1.5 1.5L13 6v10h-2V6L8.5 8.5 7 7zM4 11h4v2H6v7h12v-7h-2v-2h4v11H4z",
    "star": "m12 1.5 3.2 6.8 7.3 1-5.3 5.2 1.3 7.4-6.5-3.6-6.5 3.6 1.3-7.4L1.5 9.3l7.3-1z",
    "trophy": "M6 2h12v2h4v3c0 3-2 5-5 5.5-.8 1.5-2 2.5-3.5 3V19H17v3H7v-3h3.5v-3.5"
    "C9 15 7.8 14 7 12.5 4 12 2 10 2 7V4h4z"
    "M4 6v1c0 1.5.8 2.7 2.2 3.2L6 6zm14 0-.2 4.2C19.2 9.7 20 8.5 20 7V6z",
}


def icon(name: str) -> str:
    return format_html(
        '<svg class="icon {}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>',
        f"icon-{name}",
        _PATHS[name],
    )
