"""One idea of a page. tests/browser/test_urls_in_extension.py holds the extension to the same cases."""

import json
from pathlib import Path

import pytest

from sidecat import urls

CASES = json.loads(Path(__file__).with_name("address-cases.json").read_text("utf-8"))


@pytest.mark.parametrize(("name", "key"), [("same page", urls.by_address), ("same anchor", urls.by_anchor)])
def test_addresses_are_equal_within_a_group_and_differ_between_groups(name, key):
    keys = [{key(url) for url in group} for group in CASES[name]]
    assert [each for each in keys if len(each) > 1] == []
    assert len(set.union(*keys)) == len(keys)


def test_sites():
    assert {shown: urls.site_of(None, shown) for shown in CASES["site"]} == CASES["site"]
    for one, other, expected in CASES["same site"]:
        assert urls.is_same_site(urls.site_of(one), urls.site_of(other)) == expected, (one, other)


def test_a_site_holds_its_subdomains_but_a_public_suffix_holds_no_sites():
    assert urls.is_within("news.bbc.co.uk", "bbc.co.uk") and urls.is_within("ann.blogspot.com", "blogspot.com")
    assert urls.is_within("gov.uk", urls.site_of("www.gov.uk"))
    assert not urls.is_within("hmrc.gov.uk", urls.site_of("www.gov.uk"))
    assert not urls.is_within("notbbc.co.uk", "bbc.co.uk")


def test_registrable_domains():
    hosts = ["news.bbc.co.uk", "a.ann.github.io", "gov.uk", "10.1.2.3", "stack overflow", ""]
    assert list(map(urls.registrable_domain, hosts)) == ["bbc.co.uk", "ann.github.io", *hosts[2:]]


def test_a_suffix_is_known_in_punycode():
    host = urls.site_of("https://shop.例子.公司.cn/")
    assert urls.registrable_domain(host) == host.removeprefix("shop.")
    assert urls.is_public_suffix(urls.site_of("公司.cn"))
