"""What of an address may be kept, and which addresses Sidecat never learns from."""

import ipaddress
import re
from urllib.parse import SplitResult, unquote_plus, urljoin, urlsplit, urlunsplit

_LONGEST_ADDRESS = 2000
_TRACKING = re.compile(
    r"(utm|mc|pk|mtm|hsa|gad|pf_rd|pd_rd|itm|at|ns|oly|vero)_\w+|_(ga|gl|hs\w+|ke|kx|x_tr_\w+)|__\w+|\w*clid"
    r"|[gw]braid|srsltid|msockid|igsh(id)?|mkt_tok|ref(_\w*|id|er+er)?|source|src|si|feature|spm|s?cmp(id)?|campaign\w*"
    r"|[io]cid|ncid|trk\w*|tracking\w*|aff(iliate)?_?(id)?|ved|ei|usg|share\w*|smid|xtor|wt\.\w+|ab_channel"
)
_SECRET_NAME = re.compile(
    r".*(token|secret|passw|session|sessid|signature|credential|apikey|csrf|xsrf|nonce|e-?mail|saml|verif).*"
    r"|(.*[_-])?(key|auth|sig|sid|pwd?|pass|code|state|otp|pin|jwt|ticket|hash|hmac|phone|invite)|x-(amz|goog)-.*"
    r"|(auth|access|rl|resource)(key|code|user|orization)"
)
_NAMES_A_PAGE = re.compile(r"v|list|title|doi|(\w*_)?id|(doc|item|page|post|article|product|video)id")
_RANDOM_RUN = re.compile(r"(?=[A-Za-z]*\d)[A-Za-z0-9]{20}|^(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[\w=/-]{20,}$|^[\da-f-]{32,}$")
# A signed token, an email address, or another address with parameters of its own.
_NEVER_KEPT = re.compile(r"eyJ[\w-]{8}|\w@[\w.-]+\.[A-Za-z]{2}|[?&#]\w+=")
_INTRANET = re.compile(r"^(intranet|internal|corp)\.|\.(local|localhost|localdomain|lan|home|corp|internal|intranet"
                       r"|private|arpa|onion|ts\.net|fritz\.box|sharepoint\.com)$|^fritz\.box$"
                       r"|\.(corp|internal|intranet)\.[^.]+\.")  # fmt: skip
_WEBMAIL_HOST = re.compile(
    r"(^|\.)(web|e\.)?mail\d*\.|^(email|owa|inbox|outlook|roundcube|zimbra)\.|(^|\.)(gmail|hotmail|icloud|fastmail"
    r"|protonmail|tutanota|app\.tuta|app\.hey|posteo|mailbox|navigator\.(gmx|web))\.\w+$"
)
_WEBMAIL_PATH = re.compile(r"/(owa|webmail|roundcube|squirrelmail|zimbra|sogo|apps/mail)(/|$)", re.I)
# Such addresses often carry a secret in the path itself. An encyclopedia's articles have the same names.
_ACCOUNT_PATH = re.compile(
    r"(?<!/wiki)/((wp-)?(log|sign)[_-]?(in|on|out|off|up)|register|oauth2?|authorize|sso|saml|callback|unsubscribe"
    r"|(reset|forgot|change)[_-]?password|passwords?[_/-]?(reset|new|edit)|reset|verify([_-]email)?|confirm(ation)?"
    r"|checkout|cart|activate|magic[_-]?link|invit(e|ations?))(\.\w+)?(/|$)",
    re.I,
)


def web_parts(url: str) -> SplitResult | None:
    """None unless it is an http or https address of a usable length."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return None
    return parts if parts.scheme in ("http", "https") and parts.hostname and len(url) <= _LONGEST_ADDRESS else None


def joined(base: str, href: str) -> str:
    try:
        return urljoin(base, href.strip())
    except ValueError:
        return ""


def cleaned(url: str) -> str:
    """With the parameters that identify the page, but no user name, fragment, tracking or secret. Empty off the web."""
    if not (parts := web_parts(url)):
        return ""
    query = "&".join(pair for pair in re.split("[&;]", parts.query) if pair and _identifies(pair))
    path = re.sub(r";\w*sess\w*=[^/]*|/ref=[^/]*$", "", parts.path, flags=re.I)
    return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2].lower(), path or "/", query, ""))


def _identifies(pair: str) -> bool:
    name, _, value = (unquote_plus(part) for part in pair.partition("="))
    if _TRACKING.fullmatch(name.lower()) or _SECRET_NAME.fullmatch(name.lower()) or _NEVER_KEPT.search(value):
        return False
    return bool(_NAMES_A_PAGE.fullmatch(name.lower())) or not _RANDOM_RUN.search(value or name)


def is_about_account(path: str) -> bool:
    return bool(_ACCOUNT_PATH.search(path))


def why_never_kept(url: str) -> str | None:
    if not (parts := web_parts(url)):
        return "not a web page"
    host = (parts.hostname or "").rstrip(".")
    if "." not in host or _INTRANET.search(host) or _is_number(host):
        return "a local or intranet host"
    if _WEBMAIL_HOST.search(host) or _WEBMAIL_PATH.match(parts.path):
        return "webmail"
    if is_about_account(parts.path) or _NEVER_KEPT.search(parts.path):
        return "an account page"
    return None


def _is_number(host: str) -> bool:
    try:
        return bool(ipaddress.ip_address(host))
    except ValueError:
        return False
