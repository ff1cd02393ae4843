"""Telling a link that is worth reading from one that only works the site, by its address and its words."""

import re
from urllib.parse import SplitResult

from sidecat.history.privacy import is_about_account, web_parts

_AD_HOST = re.compile(
    r"(^|\.)(doubleclick|googleadservices|googlesyndication|amazon-adsystem|taboola|outbrain|zergnet|criteo|adnxs"
    r"|revcontent|mgid|carbonads|buysellads|skimresources|redirectingat|viglink|linksynergy|avantlink|shareasale|awin1"
    r"|anrdoezrs|dpbolvw|jdoqocy|tkqlhce|kqzyfj|pntra|sjv|pxf|amzn|howl|addtoany|addthis|sharethis)\.\w+$"
    r"|^(ads?|adclick|click|goto|track|tracking|accounts?|login|signin|auth|subscribe|checkout)\.[^.]+\."
)
_SHARING = re.compile(
    r"^(www\.)?(facebook\.com/(sharer|share|dialog)|(twitter|x)\.com/(intent|share|home)|linkedin\.com/(share|cws)"
    r"|pinterest\.\w+/pin/create|reddit\.com/submit|news\.ycombinator\.com/submit|(api\.|web\.)?whatsapp\.com/send"
    r"|wa\.me/|t\.me/share|bsky\.app/intent|threads\.\w+/intent|tumblr\.com/(share|widgets)|getpocket\.com/(save|edit)"
    r"|share\.flipboard\.com|apps\.apple\.com|itunes\.apple\.com|play\.google\.com/store|google\.com/preferences"
    r"|(facebook|instagram|twitter|x|tiktok|pinterest|threads)\.(com|net)/[^/]*/?$)"
)
_CHORE_PATH = re.compile(
    r"(?<!/wiki)/(my-?)?(account|basket|wishlist|subscribe|subscriptions?|newsletters?|preferences|settings|share|print"
    r"|feeds?|rss|donate|advertis(e|ing)-with-us|contact(-?us)?|privacy(-(policy|notice|statement))?|disclaimer"
    r"|cookies?-(policy|notice|settings)|terms(-(of-use|of-service|and-conditions))?|editorial-(policy|guidelines)"
    r"|search|reply|posting|ucp|memberlist|stargazers|forks)(\.\w+)?/?$"
    r"|/(authors?|by|byline|staff|contributors?|members?|users?|u|profiles?|tags?|tagged|feeds|sponsors?|sponsored|aff"
    r"|affiliate|go|out|recommends|cdn-cgi|page|privileges)/[^/]+(/[^/]+)?/?$"
    r"|/(special|file|image|talk|user|template|category|help|wikipedia)(_talk)?:"
    r"|\.(jpe?g|png|gif|webp|svg|tiff?|ico|css|xml|rss|zip|gz|exe|dmg)$",
    re.I,
)
_CHORE_QUERY = re.compile(
    r"(^|&)((action|do|mode)=(edit|history|log_?(in|out)|delete|reply|quote|info)|page=\d"
    r"|(share|replytocom|add-to-cart|redlink|aff(iliate)?_?id|ascsubtag|gclid|sort(_?by)?|searchtype|term|\w*tab)="
    r"|utm_medium=(cpc|paid|display|affiliate|banner))",
    re.I,
)
_ACCOUNTS = (
    r"(sign|log) ?(in|out|up|on|off)( (to|with|for|or|now|here|and)\b.*)?|register( now| here| online| today)?"
    r"|(create( an?| your)?( free)?|my|your) account|account upgrade|subscribe( .*)?|unsubscribe"
    r"|join (now|us|free|today)|(join|gift) .*(log in|subscription)"
)
_SHARES = r"share( (on|to|via|this|with)\b.*)?|tweet( this)?|pin it|e-?mail( this| us)?|print( this.*)?|follow( us.*)?"
_SALES = (
    r"(add to|view) (cart|bag|basket|wishlist)|(buy|shop|order|book|apply|enroll) now\b.*|(buy|shop) (at|on|from) .*"
    r"|check price.*|(see|view|get) (the )?(deal|price|offer)s?\b.*|[$£€][\d.,]+ (at|from) .*|save up to .*"
    r"|.*\b(coupon|promo) code|request a (quote|demo)|contact sales|download (today|now)|donate( now)?|support us"
    r"|help support \w+|advertise(ment| with us)?|ad|sponsored( .*)?|ad choices|header banner|reprints"
)
_NAVIGATION = (
    r"(skip|jump) to .*|(back|return) to (.*\b(top|home|index|list|forum|results|overview|page)|“.*)|top|home(page)?"
    r"|menu|(next|prev(ious)?)( page)?|(older|newer)( \w+)?|(view|see|shop|browse) all\b.*|keyboard shortcuts.*"
)
_SMALL_PRINT = (
    r"about( us)?|contact( us)?|help|faqs?|careers|sitemap|terms( (of (use|service|sale)|(and|&) conditions))?"
    r"|(privacy|cookies?|editorial|ad\w*|disclosure) (policy|notice|settings|statement|process|guidelines)"
)
_POSTS = (
    r"edit|reply|quote|report( an? .*)?|permalink|ask (a )?question|re: .*|.* (said|wrote):|comments?|listen ?[·(].*"
    r"|[\d.,k]+ (comments?|repl(y|ies)|reviews?|ratings?|votes?)|leave a (comment|reply|review)"
    r"|(\w+ )?(\d\d? (sec|min|hour|day|week|month|year)\w*,? )+ago|\w{3,9}\.? \d\d?, \d{4}\b.{0,12}"
    r"|(\w+, )?\d\d? \w{3,9} \d{4}"
)
_CHORE_WORDS = re.compile("|".join([_ACCOUNTS, _SHARES, _SALES, _NAVIGATION, _SMALL_PRINT, _POSTS]), re.I)
_SAYS_NOTHING = re.compile(
    r"((click|read|see|view|learn|find out|show|shop|explore|discover|continue|get|watch|go|check it out) ?)?"
    r"(more|all|here|now|this|on|reading|started|details|(the |full |this )*(article|story|post|link|page|review))?"
    r"( here)?|source|link|pdf|html|doi|website|download|other( formats)?|crossref|pubmed|google scholar"
    r"|pmc free article|(download|view) (pdf|html)|slide \d+ of \d+|new|fewer|current|transcript|timeline"
    r"|this (https? url|form)|view on publisher site",
    re.I,
)


def says_nothing(text: str) -> bool:
    """Such as "Read more", "[3]", a catalogue number or a bare address."""
    if re.fullmatch(r"(view: )?(https?://|www\.).*|\S+\.\w+/\S+|\S*\d{4}[./]\d{4}\S*|.*:", text, re.I):
        return True
    words = " ".join(re.findall(r"\w+", text))
    return bool(_SAYS_NOTHING.fullmatch(words)) or not re.search(r"[^\W\d_]", words)


def is_filtered_out(url: str, text: str) -> bool:
    """Whether it signs in or out, shares, sells, pages through a list or does the like."""
    parts = web_parts(url)
    return not parts or bool(_CHORE_WORDS.fullmatch(text.strip(" .!›»→←«‹>"))) or _leads_to_chore(parts)


def _leads_to_chore(parts: SplitResult) -> bool:
    host = parts.hostname or ""
    return is_about_account(parts.path) or bool(
        _AD_HOST.search(host)
        or _SHARING.match(host + parts.path)
        or _CHORE_PATH.search(parts.path)
        or _CHORE_QUERY.search(parts.query)
    )
