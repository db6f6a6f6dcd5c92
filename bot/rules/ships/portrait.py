"""A ship's portrait: a link that Discord shows, and that the bot never fetches."""

import re
from typing import Annotated

from pydantic import AfterValidator

_LONGEST = 500
# Discord refuses a whole message for one link that it cannot read, so this takes only the plainest.
_LINK = re.compile(
    r"https://(?:[a-z0-9]+(?:-+[a-z0-9]+)*\.)+[a-z]{2,}(?:/(?:[\w.~:/?#@!$&'()*+,;=-]|%[0-9a-f]{2})*)?",
    re.ASCII | re.IGNORECASE,
)


def _checked(link: str) -> str:
    if len(link) > _LONGEST or not _LINK.fullmatch(link):
        raise ValueError(f"give an image's link that starts with https://, of at most {_LONGEST} characters")
    return link


Portrait = Annotated[str, AfterValidator(_checked)]
