"""Model-written web pages for the page assistant's tests, with the furniture that real ones have."""

from html import escape

from tests.rig.results import Result

SITE = "https://daily.example"
ARTICLE = f"{SITE}/science/saturn-rings"
SPACE = {
    f"{SITE}/science/cassini": "How the Cassini probe mapped Saturn and its moons",
    f"{SITE}/science/titan": "Titan, the moon of Saturn with lakes of methane",
    f"{SITE}/science/jupiter": "Jupiter has rings too, and a telescope can show them",
    f"{SITE}/science/comets": "Where comets come from in the outer solar system",
    f"{SITE}/science/neptune": "Neptune and Uranus, the ice giant planets explained",
    f"{SITE}/science/exoplanets": "Astronomers find a ringed planet around a distant star",
}
FOOD = {
    f"{SITE}/food/sourdough": "A recipe for sourdough bread with a crisp crust",
    f"{SITE}/food/scones": "How to bake buttermilk scones in twenty minutes",
}
FOOTBALL = {
    f"{SITE}/sport/final": "Late goal wins the football cup final for United",
    f"{SITE}/sport/striker": "Premier League club signs a new striker and goalkeeper",
}
OTHERS = {
    f"{SITE}/money/mortgages": "Mortgage rates fall as banks compete for borrowers",
    f"{SITE}/cars/hatchback": "Road test of a small electric hatchback car",
    f"{SITE}/music/jazz": "The ten best jazz albums of the year reviewed",
    f"{SITE}/tech/compiler": "Writing a compiler in the Rust programming language",
}
CONTENT_LINKS = SPACE | FOOD | FOOTBALL | OTHERS


def _pages(lines: str) -> list[Result]:
    rows = (line.strip().split(" ^ ") for line in lines.strip().splitlines())
    return [{"url": f"https://{url}", "title": title, "text": text} for url, title, text in rows]


BAKING = _pages("""
oven.example/rye ^ Baking rye bread at home ^ This recipe needs flour, yeast and salt. Knead the dough, let it rise and bake the loaf in a hot oven.
crumbs.example/brioche ^ A simple brioche recipe ^ Mix flour, eggs and butter into a soft dough, prove it overnight and bake until golden.
oven.example/muffins ^ How to bake blueberry muffins ^ Whisk the batter, fold in the fruit and bake for twenty minutes. An easy recipe for breakfast.
""")  # noqa: E501
MATCHES = _pages("""
pitch.example/derby ^ City beat United in the football derby ^ Two goals from the striker settled the Premier League match, and the goalkeeper saved a penalty.
pitch.example/transfers ^ Football transfer news: who signed whom ^ Premier League clubs bought a midfielder, two defenders and a striker before the season.
terrace.example/cup ^ FA Cup football results and goals ^ The holders won their semi-final with a late header, and meet the league leaders in the final.
""")  # noqa: E501


def plain_page(page: Result, extra: str = "") -> str:
    title, text = escape(page["title"]), escape(page["text"])
    return f"<!doctype html><title>{title}</title><main><h1>{title}</h1><p>{text}</p>{extra}</main>"


def _items(links: dict[str, str]) -> str:
    return "".join(f'<li><a href="{url.removeprefix(SITE)}">{text}</a></li>' for url, text in links.items())


def article(extra: str = "") -> str:
    (cassini, cassini_text), *more = SPACE.items()
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Why Saturn’s rings are fading | The Daily</title>
<meta name="description" content="Astronomers say that the planet’s icy rings are raining into its atmosphere.">
<style>body {{ font: 16px/1.6 Georgia, serif; max-width: 640px; margin: auto }} nav a {{ margin-right: 1em }}</style>
</head><body class="has-nav">
<header><a href="/">The Daily</a> <a href="/offers/winter">Get a year of astronomy news for less</a></header>
<nav><a href="/science">All of our planets and space coverage</a> <a href="/sport">Sport</a></nav>
<main><article><h1>Why Saturn’s rings are fading</h1>
<div class="share-bar"><a href="https://social.example/post?u=saturn">Tell your friends about Saturn</a></div>
<p>The rings of Saturn are made of ice and dust that orbit the planet. Astronomers who studied them with telescopes
and spacecraft have found that gravity pulls the particles down, so that the rings may be gone in 300 million years.</p>
<p>Much of the evidence is in the account of <a href="{cassini}">{cassini_text}</a>, from the mission's last orbits
between the planet and its innermost ring. Other planets of the solar system may once have had bright rings too.</p>
<div><span>Advertisement</span><a href="https://shop.example/scope">See Saturn’s rings with this telescope</a></div>
<div class="ad-slot"><a href="https://shop.example/poster">Posters of Saturn and the planets</a></div>
<p><a rel="sponsored" href="https://shop.example/globe">A model of the planet Saturn</a>
<a href="https://twitter.com/intent/tweet?text=saturn">Saturn’s rings, for your followers</a>
<a href="/session/logout">Leave Saturn’s rings behind</a> <a href="/enter">Sign in</a>
<a href="{cassini}?utm_source=again#top">Cassini at Saturn once more</a> <a href="#notes">Notes on the rings</a>
<a href="javascript:print()">Saturn on paper</a> <a hidden href="/science/secret">Saturn’s hidden moons</a></p>
{extra}<h2>More to read</h2><ul>{_items(dict(more) | FOOD | FOOTBALL | OTHERS)}</ul></article></main>
<footer><a href="/science/archive">Every story about Saturn and the planets</a></footer></body></html>"""
