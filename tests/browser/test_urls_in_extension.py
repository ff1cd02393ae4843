"""The extension answers every case in tests/address-cases.json exactly as the daemon does."""

from sidecat import urls
from tests.test_urls import CASES

ANSWER = """async ({ addresses, pairs }) => {
  const { byAddress, byAnchor, isSameSite, siteOf } = await import("/shared/urls.js");
  return [
    addresses.map((url) => [byAddress(url), byAnchor(url), siteOf({ url })]),
    pairs.map(([one, other]) => isSameSite(siteOf({ site: one }), siteOf({ site: other }))),
  ];
}"""


def test_the_extension_has_the_daemons_idea_of_an_address(browser):
    addresses = [url for group in CASES["same page"] + CASES["same anchor"] for url in group] + list(CASES["site"])
    browser.open_extension_page("sidebar/sidebar.html")
    keys, same = browser.page.js(ANSWER, {"addresses": addresses, "pairs": CASES["same site"]})
    assert keys == [[urls.by_address(url), urls.by_anchor(url), urls.site_of(url)] for url in addresses]
    assert same == [expected for _, _, expected in CASES["same site"]]
