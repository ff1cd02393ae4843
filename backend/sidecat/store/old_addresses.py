"""Release 0.1.0 cut more from an address before it stored it: `?state=CA`, `?code=CS101`, `#/route`. Its rows stay."""

import re
from urllib.parse import unquote_plus

from sidecat.urls import by_address

_CUT_NAME = re.compile(
    r"(pk|at|ns)_\w+|__\w+|\w*clid|ref(_\w*)?|source|src|feature|campaign\w*|trk\w*|tracking\w*|share\w*"
    r"|.*(token|secret|passw|session|sessid|signature|credential|apikey|csrf|xsrf|nonce|e-?mail|saml|verif).*"
    r"|(.*[_-])?(key|auth|sig|sid|pwd?|pass|code|state|otp|pin|jwt|ticket|hash|hmac|phone|invite)|x-(amz|goog)-.*"
    r"|(auth|access|rl|resource)(key|code|user|orization)"
)
_CUT_VALUE = re.compile(r"eyJ[\w-]{8}|\w@[\w.-]+\.[A-Za-z]{2}|[?&#]\w+=")
_MAY_BE_RANDOM = re.compile(r"v|list|title|doi|(\w*_)?id|(doc|item|page|post|article|product|video)id")
_RANDOM = re.compile(r"(?=[A-Za-z]*\d)[A-Za-z0-9]{20}|^(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[\w=/-]{20,}$|^[\da-f-]{32,}$")


def by_old_address(url: str) -> str:
    """`by_address` of what that release would have stored for this page."""
    start, _, query = url.partition("#")[0].partition("?")
    return by_address(f"{start}?{'&'.join(filter(_was_kept, re.split('[&;]', query)))}")


def _was_kept(pair: str) -> bool:
    name, _, value = map(unquote_plus, pair.partition("="))
    if _CUT_NAME.fullmatch(name.lower()) or _CUT_VALUE.search(value):
        return False
    return bool(_MAY_BE_RANDOM.fullmatch(name.lower())) or not _RANDOM.search(value or name)
