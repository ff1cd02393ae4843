"""Model-written pages of several kinds, for the link filter and the kinds of page."""

# ruff: noqa: E501

THREAD = "https://forum.hifi.example/threads/speakers-for-a-small-room.4411/"
MANUAL = "https://docs.tool.example/guide/routing.html"
SHOP = "https://outfit.example/collections/carry-on-luggage"
SIMILAR_THREADS = {
    "https://forum.hifi.example/threads/where-to-put-a-subwoofer.3920/": "Where to put a subwoofer in a small room?",
    "https://forum.hifi.example/threads/bookshelf-or-floorstanding.4102/": "Bookshelf or floorstanding speakers",
}
PRODUCTS = {
    f"https://outfit.example/products/{name.lower()}-carry-on-spinner": f"{name} Hardside Carry-On Spinner"
    for name in ("Alto", "Breeze", "Cirrus", "Drift", "Ember", "Fjord")
}


def _post(number: int, member: str, town: str, text: str) -> str:
    return f"""<article class="message message--post"><div class="message-cell message-cell--user">
<h4 class="message-name"><a href="/members/{member}.{number}/" class="username">{member}</a></h4>
<dl><dt>Joined</dt><dd>Mar 3, 2019</dd><dt>Messages</dt><dd>1,204</dd><dt>Reaction score</dt><dd>88</dd><dt>Location</dt>
<dd><a href="/misc/location-info?location={town}" rel="nofollow">{town}</a></dd></dl></div>
<div class="message-cell message-cell--main"><a href="{THREAD}post-{number}"><time>Apr {number}, 2024</time></a>
<div class="message-body"><div class="bbWrapper">{text}</div></div>
<a href="/attachments/room-jpg.{number}/">View attachment {number}</a>
<a href="/posts/{number}/vote?type=up">Good advice on speakers</a> <a href="{THREAD}reply?quote={number}">Reply</a></div>
</article>"""


def thread() -> str:
    posts = [
        ("ann", "Leeds", "I want speakers and an amplifier for a small room. Which ones should I buy? Thanks!"),
        ("bo", "Oslo", "I have had my bookshelf speakers for years, and I think they sound great with a subwoofer."),
        ("cy", "Perth", "I agree. I tried a soundbar first, but my stereo receiver and speakers are much better."),
    ]
    similar = "".join(
        f'<div class="structItem structItem--thread"><div class="structItem-title"><a href="{url}">{text}</a></div></div>'
        for url, text in SIMILAR_THREADS.items()
    )
    return f"""<title>Speakers for a small room | HiFi Forum</title><div class="p-body"><h1>Speakers for a small room</h1>
<div class="block--messages">{"".join(_post(number, *post) for number, post in enumerate(posts, 1))}</div>
<a href="{THREAD}page-2" rel="next">Next</a> <a href="/login/">You must log in or register to reply here.</a>
<h3>Similar threads</h3>{similar}</div>"""


def manual(text: str = "", pager: str = "", head: str = "") -> str:
    return f"""<title>Routing - Tool 3.1 documentation</title>{head}<div class="document"><main class="docs-content">
<h1>Routing</h1><p>A route binds a function to a URL. Use the <code>route()</code> decorator to tell the application
which URL should call your function, and pass <code>methods</code> to accept other requests than GET. {text}</p>
<pre><code>@app.route("/")</code></pre><h2>Variable rules</h2><p>Mark a section of the URL as a variable, and the
function receives it as a keyword argument. A converter gives the type of the argument that is returned.</p>
<pre><code>@app.route("/user/name")</code></pre></main></div><nav>{pager}</nav>"""


def shop() -> str:
    tiles = "".join(
        f"""<li class="product-card"><a href="{url}"><img alt=""></a><h3 class="product-title"><a href="{url}">{name}</a></h3>
<span class="price">$129.99</span><a class="quickview" href="/quickview?pid={number}">Quick View</a>
<a href="/cart/add?id={number}">{name} in my size</a></li>"""
        for number, (url, name) in enumerate(PRODUCTS.items())
    )
    return f"""<title>Carry-On Luggage | Outfit</title><main><h1>Carry-On Luggage</h1><p>6 products. Sort by price.</p>
<ul class="product-grid">{tiles}</ul><a href="?page=2">2</a> <a href="/pages/shipping-policy">Free shipping</a></main>"""
