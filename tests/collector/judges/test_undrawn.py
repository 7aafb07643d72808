"""Differences between pages that their last screenshots do not show."""

import pytest
from pages import case, run_on
from trees import judged, seen


def page(*elements, path="/", title="Shop"):
    rows = (f'<e {own} bounds="0 {40 * at} 200 {40 * at + 20}"/>' for at, own in enumerate(['text="Shop"', *elements]))
    return f'<page url="http://shop.test{path}" title="{title}" bounds="0 0 400 800">{"".join(rows)}</page>'


@pytest.mark.parametrize(
    ("start", "path", "title", "twin"),
    [
        ("/", "/error", "undefined", "review"),
        ("/", "/#/order/18", "Your order", "same"),
        ("/", "/purchase/17", "Order", "same"),
        ("/new", "/error", "undefined", "same"),
    ],
)
def test_pages_that_part_in_path_and_title_await_review(start, path, title, twin):
    a = page(), page('text="Done"', path="/order/17", title="Order")
    assert judged(a=a, b=(page(path=start), page('text="Done"', path=path, title=title))).twin == twin


@pytest.mark.parametrize(("copies", "titles"), [(1, []), (2, ["“Sent” came and went once on a but 2 times on b"])])
def test_a_passing_message_is_counted(copies, titles):
    def showing(count):
        toasts = page(*['role="toast" text="Sent"'] * count)
        return [seen(page(), "before"), seen(toasts, "settling", at=0.1), seen(page(), at=1)]

    assert [difference.title for difference in judged(a=showing(1), b=showing(copies)).differences] == titles


@pytest.mark.usefixtures("chromium")
def test_states_that_are_not_drawn_count():
    form = "<button aria-pressed={}>Bold</button><p><label>Name <input {}></label><div {}><button>Pay</button></div>"
    case(("", '"Pay" is enabled'))
    ran = run_on(a=form.format("true", "", ""), b=form.format("false", "readonly", "inert"))
    assert (ran.statuses("a"), ran.statuses("b")) == (["pass"], ["fail"])
    assert {
        ("divergence", "“Bold” is pressed on a but not pressed on b"),
        ("review", "“Name” is editable on a but read-only on b"),
    } <= {(finding["kind"], finding["title"]) for finding in ran.findings}
