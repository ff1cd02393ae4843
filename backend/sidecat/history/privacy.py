"""What of an address may be kept, and which addresses Sidecat never learns from."""

import ipaddress
import re
from urllib.parse import SplitResult, unquote, unquote_plus, urljoin, urlsplit

from sidecat.urls import is_route, without_tracking

_LONGEST_ADDRESS = 2000
# It lets the reader in, and the page is the same without it.
_PASS = re.compile(r".*(token|session|sessid|csrf|xsrf|nonce).*|sid")
_PRIVATE_NAME = re.compile(
    r".*(secret|passw|signature|credential|apikey|e-?mail|saml|verif|birth|passport|phone|patient|customer|account).*"
    r"|(.*[_-])?(key|auth|sig|pwd?|pass|otp|pin|jwt|ticket|hash|hmac|invite|ssn|dob|iban|card|tel|address|lat|lo?ng?)"
    r"|x-(amz|goog)-.*|(auth|access|rl|resource)(key|code|user|orization)|(first|last|sur|full|user)[_-]?name"
    r"|(user|member|client|order|booking|invoice|claim|tax|national|student|employee|ssn|card|u)[_-]?(id|no|number)"
)
# A page with any other parameter is not stored, since nobody can tell what that holds.
_NAMES_A_PAGE = re.compile(
    r"[\w-]*(id|page|type|tab|slug)|[ptfv]|list|title|doi|is[bs]n|article|post|topic|thread|story|item|product|sku|doc"
    r"|(sub)?cat(egory)?|tag|author|section|chapter|part|lesson|course|code|state|country|year|issue|volume|ref"
    r"|hl|lang(uage)?|locale|start|offset|paged|pg|sort|order|view|mode|format|ver(sion)?|context|show(topic|forum)"
)
# These two are also what a sign-in passes along, so only ?state=CA and ?code=CS101 name a page.
_NAME_OR_CODE = {"state": re.compile(r"[A-Za-z -]{2,20}"), "code": re.compile(r"[A-Za-z]{2,5}[ -]?\d{0,4}[A-Za-z]?")}
_SEARCH_NAME = re.compile(r"[qsk]|.*(query|search|keyword).*|terms?|text|wd|_?n?kw")
_SEARCH_PATH = re.compile(
    r"((?<!/wiki)/|:)((catalog|site)?search(es|[_-]?results?)?|such(e|en|ergebnis(se)?)|recherche|busca(r|dor)?"
    r"|b[uú]squeda|pesquisa|(ri)?cerca|zoek(en|resultaten)|szukaj|wyszuk(aj|iwarka)|arama|poisk|s[oö]k|find"
    r"|поиск|検索|搜索|검색|بحث)(\.\w+)?(/|$)|^/maps/dir/",
    re.I,
)
_SEARCH_TITLE = re.compile(
    r"^search( results)?:|search results (for|[|–—:-])|search results$|you searched for"
    r"|(suchergebnis(se)?|résultats? de (la |votre )?recherche|resultados? d[ae] (la )?(b[uú]squeda|busca|pesquisa)"
    r"|risultati (della |di )?ricerca|zoekresultaten|wyniki wyszukiwania|результаты поиска|نتائج البحث)"
    r"( (für|pour|para|por|per|voor|dla|по|для|عن) | ?[|–—:«„“\"-]|$)"
    r"|(arama sonuçları|検索結果|搜索结果|搜尋結果|검색 ?결과)( ?[|｜–—:：_-]|$)"
    r"|du hast nach .* gesucht|vous avez cherché|has buscado|você pesquisou por|hai cercato|вы искали",
    re.I,
)
_HEXADECIMAL_KEY = re.compile(r"(?=\d*[a-f])[\da-f]{20}|[\da-f]{8}(-[\da-f]{4}){3}-", re.I)
_SHARED_BY_LINK = re.compile(r"/([sdj]|shared?|invoices?|orders?|bookings?)/(?=[a-z]*\d)[a-z\d]{6,}(/|$)", re.I)
# A person's record.
_PERSONAL_PATH = re.compile(r"/(ssn|dob|iban|passport|patients?|customers?|claims?|tax[_-]?id)/\d[\d-]{3}", re.I)
# Forums put a path there: index.php?threads/first-brew.169/ and showthread.php?169-First-brew.
_PATH_IN_QUERY = re.compile(r"[\w.-]*/[\w./-]*|\d+-[^\W\d][\w-]*")
_RUN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
# A signed token, an email address, a social security number, a place on the map, or an address with parameters.
_PRIVATE_VALUE = re.compile(
    r"eyJ[\w-]{8}|\w@[\w.-]+\.[A-Za-z]{2}|(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])|\d\.\d{4,},-?\d+\.\d{4}|[?&#;]\w+="
)
_CARD_NUMBER = re.compile(r"[2-6]\d{3}([ -]?\d){9,15}")
# A room's name is its key, and may well look like words.
_MEETING_HOST = re.compile(r"(meet|meetings?)\.[^.]+\.")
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
    r"|checkout|cart|activate|magic[_-]?link|invit(e|ations?)"
    r"|warenkorb|panier|carrito|carrinho|carrello|winkel(wagen|mand)|koszyk|sepet(im)?|korzina|einloggen|inloggen"
    r"|se-connecter|iniciar-sesion|logowanie|giris-yap|passwort-vergessen|mot-de-passe-oublie)(\.\w+)?(/|$)",
    re.I,
)
# Only as the first step, or after a language: a bank's page about its accounts is public.
_OWN_ACCOUNT = re.compile(
    r"/(my-?)?account(/|$)|(/[a-z]{2}(-[a-z]{2})?)?/((mein|moje|kunden)-?konto|mon-?compte|espace-client|mi-?cuenta"
    r"|minha-?conta|(il-)?mio-account|mijn-?account|hesabim|lichnyj-kabinet|lk|mypage)(/|$)",
    re.I,
)
# Where the address does not tell, as with /personal/. The name must be a whole part of the title.
_ACCOUNT_TITLE = re.compile(
    r"(^|[|｜–—»] ?| - )((my|your) (account|orders)|(mein|ihr) (kunden)?konto|meine bestellungen|mon compte"
    r"|espace client|mes commandes|mi cuenta|mis pedidos|minha conta|meus pedidos|il mio account|i miei ordini"
    r"|mijn account|mijn bestellingen|moje konto|moje zamówienia|hesabım|siparişlerim|личный кабинет|мои заказы"
    r"|マイページ|注文履歴|我的(账户|帐户|订单)|个人中心|마이페이지|حسابي|طلباتي)( ?[|｜–—«]| - |$)",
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
    """Without a user name, an anchor, tracking or what is known to be private. Empty off the web."""
    if not (parts := web_parts(url)):
        return ""
    page, *route = (
        path + ("?" + query if (query := "&".join(pair for pair in pairs if not _is_private(*_read(pair)))) else "")
        for path, pairs in _paths_and_pairs(parts)
    )
    return "#".join([f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}{page}", *route])


def _paths_and_pairs(parts: SplitResult) -> list[tuple[str, list[str]]]:
    """Of the address itself, and of its `#/route` if it has one."""
    routes = [parts.fragment] if is_route(parts.fragment) else []
    return [without_tracking(rest) for rest in (f"{parts.path or '/'}?{parts.query}", *routes)]


def _read(pair: str) -> tuple[str, str]:
    name, _, value = pair.partition("=")
    return unquote_plus(name), unquote_plus(value)


def _is_pass(name: str, value: str) -> bool:
    """?sid=17 is a story, and ?session=2024 a parliament's."""
    return bool(_PASS.fullmatch(name.lower())) and not (name.lower() in ("sid", "session") and value.isdigit())


def _is_private(name: str, value: str) -> bool:
    if plain := _NAME_OR_CODE.get(name.lower()):
        return not plain.fullmatch(value) or _holds_key(value)
    if _is_pass(name, value) or _PRIVATE_NAME.fullmatch(name.lower()) or _PRIVATE_VALUE.search(f"{name} {value}"):
        return True
    return not _NAMES_A_PAGE.fullmatch(name.lower()) and _holds_key(value or name)


def _names_a_page(name: str, value: str) -> bool:
    if _is_private(name, value) or _CARD_NUMBER.fullmatch(value):
        return False
    if name in ("v", "list") or value.lower() in ("0", "1", "true", "false"):
        return True  # A video’s id looks like a key, and a switch tells nothing.
    return bool(_NAMES_A_PAGE.fullmatch(name.lower())) and not _holds_key(value)


def _holds_key(text: str) -> bool:
    """Random characters change between capitals, small letters and digits far more often than words do."""
    for word in re.findall(r"[A-Za-z\d]{8,}", text):
        runs = _RUN.findall(word)
        is_mixed = word not in (word.lower(), word.upper())
        if len(runs) >= 4 and len(word) / len(runs) < (2.9 if is_mixed else 4.5 if len(word) >= 15 else 0):
            return True
    return bool(_HEXADECIMAL_KEY.search(text))


def why_never_kept(url: str, title: str = "") -> str | None:
    if not (parts := web_parts(url)):
        return "not a web page"
    host = (parts.hostname or "").rstrip(".")
    if "." not in host or _INTRANET.search(host) or _is_number(host):
        return "a local or intranet host"
    if _WEBMAIL_HOST.search(host) or _WEBMAIL_PATH.match(parts.path):
        return "webmail"
    if _MEETING_HOST.match(host):
        return "a meeting"
    if _ACCOUNT_TITLE.search(title):
        return "an account page"
    objections = (_objection_to(unquote(path), list(map(_read, pairs))) for path, pairs in _paths_and_pairs(parts))
    return next(filter(None, objections), "a search" if _SEARCH_TITLE.search(title) else None)


def _objection_to(path: str, pairs: list[tuple[str, str]]) -> str | None:
    if pairs and not pairs[0][1] and _PATH_IN_QUERY.fullmatch(pairs[0][0]):
        path, pairs = f"{path}/{pairs[0][0]}", pairs[1:]
    if _ACCOUNT_PATH.search(path) or _OWN_ACCOUNT.match(path):
        return "an account page"
    if _SEARCH_PATH.search(path) or any(_SEARCH_NAME.fullmatch(name.lower()) for name, _ in pairs):
        return "a search"
    is_key = _holds_key(path) or any(rule.search(path) for rule in (_SHARED_BY_LINK, _PERSONAL_PATH, _PRIVATE_VALUE))
    if is_key or not all(_is_pass(*pair) or _names_a_page(*pair) for pair in pairs):
        return "an address that may hold something private"
    return None


def _is_number(host: str) -> bool:
    try:
        return bool(ipaddress.ip_address(host))
    except ValueError:
        return False
