"""Links that change something when they are followed. These are refused by rule, whatever a model thinks of them."""

import re
from urllib.parse import unquote

from sidecat.history.privacy import web_parts

_ACTS = (
    r"(up|down|un)?vote([_-]?(up|down))?|(un|dis)?like|(un)?(follow|subscribe|watch|star|hide|flag)|fave|react|delete"
    r"|remove|(log|sign)[_-]?(out|off)|opt[_-]?out|add[_-]?(to[_-]?)?(cart|basket|bag|wishlist|compare|favou?rites?)"
    r"|mark[_-]?(all[_-]?|as[_-]?)?read|unsub|abmelden|abbestellen|deconnexion|desinscription|desabonnement"
    r"|cerrar[_-]?sesion|darse[_-]?de[_-]?baja|descadastrar|disiscriviti|uitloggen|afmelden|uitschrijven|wyloguj"
)
_CARTS = "cart|basket|wishlist|compare|warenkorb|panier|carrito|carrinho|carrello|winkelwagen|koszyk|sepet"
_ADDS = "add|change|remove|hinzufuegen|ajouter|agregar|anadir|adicionar|aggiungi|toevoegen|dodaj|ekle"
# The same words name articles and functions, so only a last step in small letters counts, or one before an id.
_IN_PATH = re.compile(rf"/({_ACTS})(\.(php|aspx?|cgi|do))?(/[\w=-]*\d[\w=-]*)*/?$|/({_CARTS})/({_ADDS}|\d)")
_OF_DOCUMENTS = re.compile(r"/(wiki|docs?|api|reference|manual|commands|dictionary|package|project|blob|tree)/", re.I)
_IN_QUERY = re.compile(
    rf"(^|[&;])((action|act|do|mode|op|cmd|task|a)=[\w.-]*({_ACTS}|add|buy|confirm)|({_ACTS})(_?id)?(=|&|$)"
    rf"|(route|r|controller)=[\w/]*\b(({_CARTS})/({_ADDS})|{_ACTS})(&|$)"
    r"|(\w*(nonce|csrf|xsrf)\w*|auth|sesskey|sesc|form_key|logouthash)=)",
    re.I,
)
# Following one of these charges an advertiser.
_AD_CLICK = re.compile(r"//([\w.-]+\.doubleclick\.net|aax-[\w.-]*amazon[\w.-]+)/|/(sspa/click|sp/track|aclk)\?")
_ATTACHMENT = re.compile(
    r"//[^/]*/.*\.(jpe?g|png|gif|webp|avif|svg|tiff?|ico|mp3|mp4|webm|css|csv|rss|atom|zip|7z|gz|exe|dmg|msi)$", re.I
)
_IN_WORDS = re.compile(
    r"(up|down) ?vote( [\d.k]+)?|vote (up|down|now|for this\b.*)|(sign|log) ?(out|off)( of .*)?|unsubscribe( .*)?"
    r"|(add|move|save) .{0,60}\bto (my |your |the )?(shopping )?(cart|bag|basket|wish ?list|favou?rites)"
    r"|remove .{0,60}from (my |your )?(cart|bag|basket)|mark .{0,20}read"
    # Signing out, unsubscribing and filling a cart in the other languages that the model reads.
    r"|abmelden|ausloggen|(se )?déconne(xion|cter)|cerrar sesión|sair|terminar sessão|esci|disconnetti(ti)?|uitloggen"
    r"|wyloguj( się)?|çıkış( yap)?|oturumu kapat|выйти|выход|ログアウト|サインアウト|退出(登录)?|登出|로그아웃"
    r"|(выйти|выход) из (аккаунта|профиля|системы|(личного )?кабинета|уч[её]тной записи)|завершить (сеанс|сессию)"
    r"|end (my |this )?session|sitzung beenden|(vom \w+|konto) abmelden|(fermer la|terminer la|fin de) session"
    r"|(finalizar|terminar) sesión|salir( de (la|mi|tu) cuenta)?|encerrar (a )?sessão|sair da (minha |sua )?conta"
    r"|esci dall.account|(termina|chiudi) (la )?sessione|sessie beëindigen|zakończ sesję|hesaptan çık(ış yap)?"
    r"|تسجيل الخروج|(\w+ )?abbestellen|se dés(abonner|inscrire)( .*)?|darse de baja|cancelar (la )?suscripción"
    r"|cancelar (a )?inscrição|disiscriviti|afmelden|uitschrijven|wypisz się( .*)?|abonelikten çık|отписаться( .*)?"
    r"|配信(停止|解除)|退订|取消订阅|구독 ?취소|수신 ?거부|إلغاء الاشتراك"
    r"|in den (warenkorb|einkaufswagen)( legen)?|ajouter au panier|(añadir|agregar) (al carrito|a la cesta)"
    r"|adicionar ao carrinho|aggiungi al carrello|(toevoegen aan|in) winkel(wagen|mand(je)?)|(dodaj )?do koszyka"
    r"|sepete ekle|(добавить )?в корзину|カートに(入れる|追加)|加入购物车|加入購物車|장바구니 ?담기"
    r"|(أضف|إضافة) إلى السلة",
    re.I,
)
# Such as the user's name after "Sign out". One that says what an article is about is in small letters.
_REMARK = re.compile(r" ?[(（\[][^a-zа-я][^()\[\]]{0,60}[)）\]]\s*$")


def is_attachment(url: str) -> bool:
    """A picture, recording, feed, archive or program, and no page."""
    return bool(_ATTACHMENT.search(url.partition("?")[0]))


def acts(url: str, words: str) -> bool:
    """Such as voting, filling a cart, unsubscribing or signing out. So may anything that is no web address."""
    if not (parts := web_parts(url)):
        return True
    path = unquote(parts.path)
    return bool(
        _IN_QUERY.search(unquote(parts.query))
        or (_IN_PATH.search(path) and not _OF_DOCUMENTS.search(path) and path.strip("/") != "watch")  # A video.
        or re.search(r"/((log|sign)_?(out|off)|unsubscribe)(\.\w+)?(/|$)", _OF_DOCUMENTS.split(path)[0], re.I)
        or _AD_CLICK.search(url)
        or _IN_WORDS.fullmatch(_REMARK.sub("", words).strip(" .!›»→▲▼"))
    )
