"""An address in a step must not make a build its own twin."""

import pytest
from pages import HEAD, Backend, case
from support import serving, twinrun, write

from twinrun.collector.devices.browser.addresses import on_own_app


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
