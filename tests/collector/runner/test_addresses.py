"""An address in a step must not make a build its own twin."""

import pytest
from pages import HEAD, Backend, case
from support import serving, twinrun, write

from twinrun.collector.devices.browser.addresses import has_strayed, on_own_app


@pytest.mark.parametrize(
    ("address", "own", "other", "meant"),
    [
        ("http://old/cart?a=1#b", "http://new:81", "http://old/", "http://new:81/cart?a=1#b"),
        ("http://new/cart", "http://new/", "http://old/", "http://new/cart"),
        ("http://old", "http://new/app/", "http://old/", "http://new/app/"),
        ("http://old/cart", "http://new/login/", "http://old/login/", "http://new/cart"),
        ("http://one/v2/cart", "http://one/", "http://one/v2/", "http://one/cart"),
        ("http://one/cart", "http://one/v2/", "http://one/", "http://one/v2/cart"),
        ("http://one/?look=a#/cart", "http://one/?look=b", "http://one/?look=a", "http://one/?look=b#/cart"),
        ("http://older/cart", "http://new/", "http://old", None),
    ],
)
def test_an_address_is_moved_to_the_sides_own_app(address, own, other, meant):
    assert on_own_app(address, own, [other]) == meant


def run_between(**urls):
    for name, total in (("a", 5), ("b", 6)):
        write(f"www/{name}/index.html", f"{HEAD}<h1>Shop</h1>")
        write(f"www/{name}/cart.html", f"{HEAD}<h1>Cart</h1><p>Total: ${total}.00</p>")
    sides = (f'[sides.{name}]\nplatform = "web"\nurl = "{url}"\n' for name, url in urls.items())
    write("twinrun.toml", "[timing]\npatience = 0.2\ndeadline = 20\n" + "".join(sides))
    return [step["outcome"] for step in twinrun("run", "--json").json["steps"]]


def test_each_side_opens_its_own_page_and_another_host_is_no_comparison(chromium):
    with serving(Backend) as url, serving(Backend) as elsewhere:
        case(
            f"Navigate to {elsewhere}/a/cart.html",
            ("", '"Cart" is shown'),
            f"Navigate to {url}/b/",
            f"Navigate to {url}/a/cart.html",
        )
        assert run_between(a=f"{url}/a/", b=f"{url}/b/") == ["blocked", "blocked", "pass", "diverged"]


def test_nor_is_a_page_that_has_lost_what_told_the_builds_apart(chromium):
    with serving(Backend) as url:
        case("Open /a/cart.html")
        assert run_between(a=f"{url}/a/?build=1", b=f"{url}/a/?build=2") == ["blocked"]


@pytest.mark.parametrize(
    ("address", "own", "other", "strayed"),
    [
        ("http://old/cart", "http://new/", "http://old/shop/", True),
        ("http://new/cart", "http://new/", "http://old/", False),
        ("http://pay/cart", "http://new/", "http://old/", False),
        ("http://one/v1/cart", "http://one/v2/", "http://one/v1/", True),
        ("http://one/v2/cart", "http://one/", "http://one/v2/", True),
        ("http://one/login", "http://one/v2/", "http://one/", False),
        ("http://one/a.html#top", "http://one/b.html", "http://one/a.html", True),
        ("http://one/", "http://one/?beta=1", "http://one/", False),
    ],
)
def test_a_page_of_the_other_sides_app_is_known(address, own, other, strayed):
    assert has_strayed(address, own, [own, other]) == strayed


def test_a_port_that_links_to_the_original_proves_nothing(chromium):
    with serving(Backend) as old, serving(Backend) as new:
        write("www/home.html", f"{HEAD}<h1>Shop</h1><a href='{old}/a/cart.html'>Cart</a>")
        case(('Tap "Cart"', '"Total: $5.00" is shown'))
        assert run_between(a=f"{old}/home.html", b=f"{new}/home.html") == ["blocked"]
