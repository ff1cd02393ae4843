"""Which of a link's words say anything about where it leads."""

import re

from sidecat.model.foreign_words import UNSPACED
from sidecat.model.words import STOP_WORDS

# They point at a page without naming it. This list only chooses titles; it throws out no link.
_POINTING = STOP_WORDS | frozenset(
    """according also another article articles available blog book browse buy check click continue crossref data
    detail details discover doc docs document documentation doi download evidence example explore external file find
    finding findings form found free full get go google guide here html info information item know latest learn link
    links list listen look many more new next now official one online open original overview page paper papers pdf
    piece pmc post posts previous product published pubmed quick read reading recent recently reference report reported
    reports research researchers resource resources results review reviews said says scholar see several shop show
    showed shown shows site source sources start started story studies study suggest suggests survey take text thread
    try version video view visit watch web website ago apr archived aug chapter dec dedicated feb figure index jan jul
    additional brand customer jun mar nov whitepaper datasheet oct pm section sep table
    case eur gbp min usd""".split()  # noqa: SIM905
)
# "Read more" and "click here" in the other languages that the model reads. The list is model-written.
_POINTING_PHRASES = frozenset(
    phrase.strip()
    for phrase in """mehr erfahren, erfahren sie mehr, weiterlesen, mehr lesen, mehr dazu, mehr, hier, hier klicken,
    zum artikel, mehr informationen, weitere informationen, en savoir plus, lire la suite, voir plus, lire plus, ici,
    cliquez ici, lire l'article, découvrir, leer más, ver más, saber más, más información, seguir leyendo, aquí,
    haz clic aquí, saiba mais, leia mais, ler mais, ver mais, veja mais, continue lendo, aqui, clique aqui,
    scopri di più, leggi di più, leggi tutto, continua a leggere, qui, clicca qui, lees meer, lees verder, meer lezen,
    meer informatie, klik hier, czytaj więcej, czytaj dalej, więcej, zobacz więcej, dowiedz się więcej, tutaj,
    devamını oku, devamı, daha fazla, daha fazla bilgi, tıklayın, buraya tıklayın, подробнее, читать далее,
    читать дальше, читать полностью, узнать больше, далее, здесь, тут,
    続きを読む, もっと見る, 詳しく見る, 詳しくはこちら, 詳細はこちら, 詳細, こちら,
    了解更多, 阅读更多, 阅读全文, 查看更多, 查看详情, 更多, 详情, 点击这里, 閱讀更多, 더보기,
    더 보기, 자세히 보기, 더 알아보기, 여기, اقرأ المزيد, المزيد, اعرف المزيد, اضغط هنا, هنا""".split(",")  # noqa: SIM905
)
# A site's small print, signing in, and the page before. The link model knows these only in English.
_FURNITURE = re.compile(
    r"impressum|datenschutz(erklärung)?|agb|nutzungsbedingungen|anmelden|vorherige[rs]? (artikel|beitrag|seite)"
    r"|mentions légales|politique de confidentialité|conditions générales.*|se connecter|(article|page) précédente?"
    r"|aviso legal|política de (privacidade?|cookies)|términos y condiciones|iniciar sesión|termos de uso"
    r"|(artículo|artigo|página|entrada) anterior|informativa (sulla )?privacy|accedi|(articolo|pagina) precedente"
    r"|privacy(beleid|verklaring)|algemene voorwaarden|inloggen|vorige? (artikel|bericht|pagina)"
    r"|polityka prywatności|regulamin|zaloguj( się)?|poprzedni (artykuł|wpis)"
    r"|gizlilik politikası|kullanım (koşulları|şartları)|giriş yap|önceki (yazı|sayfa)"
    r"|политика конфиденциальности|пользовательское соглашение|войти|предыдущая (статья|запись|страница)"
    r"|プライバシーポリシー|利用規約|ログイン|前の(記事|ページ)|前へ|隐私政策|隱私權?政策|用户协议|登录|上一[篇页頁]"
    r"|개인정보 ?처리방침|이용약관|로그인|이전 ?(글|페이지)|سياسة الخصوصية|شروط الاستخدام|تسجيل الدخول|المقال السابق",
    re.I,
)
_TWO_UNSPACED = re.compile(UNSPACED.pattern * 2)
_ADDRESS = re.compile(r"(view: )?(https?://|www\.).*|\S+\.\w+/\S+|\S*\d{4}[./]\d{4}\S*", re.I)


def spaced(text: str) -> str:
    """Chinese and Japanese have no spaces, and about two characters to a word."""
    return text if text.isascii() else _TWO_UNSPACED.sub(r"\g<0> ", text)


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text))


def is_foreign_furniture(text: str) -> bool:
    return bool(_FURNITURE.fullmatch(text.strip(" ‹«<←")))


def telling_words(text: str) -> list[str]:
    """None for "Read more", "this PDF", "[3]" or a bare address."""
    if is_address(text) or text.lower().replace("’", "'").strip(" .…!›»>→") in _POINTING_PHRASES:
        return []
    return [word for word in re.findall(r"[^\W\d_][^\W_]+", spaced(text).lower()) if word not in _POINTING]
