from ipaddress import IPv6Address, ip_address, ip_network

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.analyst.gathering.addresses import page_url
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.networks import is_open, literal_address


@pytest.mark.parametrize("host", [
    "127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.7",
    "100.64.0.1", "192.0.0.8", "192.0.2.1", "198.18.0.1", "224.0.0.1", "255.255.255.255",
    "::", "::1", "fe80::1", "fe80::1%eth0", "fc00::1", "fec0::1", "ff0e::1", "2001:db8::1",
    "2001::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::",
    "2130706433", "0x7f.1", "0177.0.0.1", "127.1", "10.0.0.1.",
])  # fmt: skip
def test_an_address_off_the_public_internet_is_closed_however_it_is_spelt(host):
    assert not is_open(literal_address(host))


@pytest.mark.parametrize("host", ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::93.184.216.34"])
def test_a_public_address_is_open(host):
    assert is_open(literal_address(host))


@pytest.mark.parametrize("host", ["example.org", "1password.example", "10.0.0.1.example.org"])
def test_a_name_spells_no_address(host):
    assert literal_address(host) is None


def test_an_operator_opens_only_the_networks_named():
    allowed = [ip_network("10.2.0.0/16")]
    assert is_open(ip_address("10.2.3.4"), allowed)
    assert not is_open(ip_address("10.3.3.4"), allowed)
    assert not is_open(ip_address("::1"), allowed)


@given(st.ip_addresses(v=4))
def test_wrapping_an_address_in_ipv6_changes_nothing(address):
    sixtofour = IPv6Address(0x2002 << 112 | int(address) << 80)
    wrapped = (ip_address(f"::ffff:{address}"), ip_address(f"64:ff9b::{address}"), sixtofour)
    assert {is_open(each) for each in wrapped} == {is_open(address)}


@pytest.mark.parametrize(("typed", "address"), [
    (" HTTPS://Example.ORG:443/Okra?utm_source=x&fbclid=y#top\n", "https://example.org/Okra"),
    ("https://example.org/?id=7&UTM_medium=rss&source=a", "https://example.org/?id=7&source=a"),
    ("https://example.org/a%2Fb?q=a%26b&flag", "https://example.org/a%2Fb?q=a%26b&flag"),
    ("www.example.org/okra prices", "https://www.example.org/okra%20prices"),
    ("http://example.org", "http://example.org/"),
])  # fmt: skip
def test_one_page_has_one_address(typed, address):
    assert str(page_url(typed)) == address


@pytest.mark.parametrize(("typed", "cause"), [
    ("file:///notes.txt", "Only http"), ("ftp://example.org/a", "Only http"), ("okra", "Only http"),
    ("http://", "Only http"), ("http://example.org:99999/", "Only http"),
    ("http://[::", "Only http"), ("http://a b/", "Only http"),
    ("https://me:secret@example.org/", "password"), (f"http://example.org/{'a' * 2000}", "at most"),
])  # fmt: skip
def test_what_is_no_web_address_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        page_url(typed)


@settings(max_examples=300)
@given(st.sampled_from(["", "http://", "https://example.org/", "example.org?"]), st.text())
def test_any_text_is_refused_or_gives_an_address_that_stays_as_it_is(start, rest):
    try:
        url = str(page_url(start + rest))
    except Refusal:
        return
    assert str(page_url(url)) == url
    assert url.isascii()
    assert url.isprintable()
