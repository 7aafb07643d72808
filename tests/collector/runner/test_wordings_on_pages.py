"""What a tester's sentences do on real pages, where the app is right and where it is wrong."""

import pytest
from pages import case, run_on
from support import write

pytestmark = pytest.mark.usefixtures("chromium")

PICTURE = "data:image/svg+xml,%3Csvg xmlns=%27http://www.w3.org/2000/svg%27%3E%3Ccircle r=%2719%27/%3E%3C/svg%3E"
SHOP = f"""<body style="font: 16px sans-serif"><header><b>Outfitters</b>
<a class="shopping_cart_link" href="#cart" style="display:inline-block;width:40px;height:24px;background:#ccc"
 onclick="heading.textContent='Your Cart'"><span id=count></span></a></header>
<h1 id=heading>Products</h1>
<select id=product_sort onchange="draw(this.selectedIndex)"><option>Featured<option>Cheapest</select>
<input placeholder="Zip/Postal Code"><div id=grid></div><p>Total: <b id=sum>$0.00</b></p>
<script>
const items = [["Tent", 120], ["Bag", 9.5], ["Mug", 45]]
function add(button, price) {{
  button.textContent = "Remove"; count.textContent = +count.textContent + 1; sum.textContent = "$" + price
}}
function draw(sorted) {{
  grid.innerHTML = (sorted ? items.toSorted((a, b) => a[1] - b[1]) : items).map(([name, price]) => `<div>
    <a href="#" onclick="heading.textContent='About ${{name}}'"
      ><img alt="${{name}}" width=20 height=20 src="{PICTURE}"></a>
    <div><a href="#" onclick="heading.textContent='About ${{name}}'">${{name}}</a></div>
    <div>$${{price.toFixed(2)}}</div>
    <button onclick="add(this, '${{price.toFixed(2)}}')">Add to cart</button></div>`).join("")
}}
draw(0)
</script>"""
STEPS = [
    ('If "Rate us" is shown, tap "Later"', "3 products are displayed and the cart badge is not shown"),
    ('Sort by "Cheapest"', "the products are sorted by price, low to high"),
    ('Remember the price of "Mug" as price', '"Bag" is the first product'),
    ('Click "Add to cart" for "Mug"', 'the button changes to "Remove"'),
    ("", "the cart badge shows 1"),
    ('Type "12345" into "Postal Code"', 'the total is "{price}"'),
    ('Click the image of "Tent"', 'the title is "About Tent" within 30 seconds'),
    ('Click "Bag"', 'the heading contains "Bag"'),
    ("Click the cart icon", 'I am on the cart page and the address ends with "#cart"'),
]


def test_a_first_draft_runs_with_no_model():
    case(*STEPS)
    assert run_on(a=SHOP).statuses("a") == ["pass"] * len(STEPS)


def test_each_of_its_checks_can_fail():
    case(*STEPS)
    broken = SHOP
    for right, wrong in {
        '["Mug", 45]]': '["Mug", 45], ["Cap", 7]]',
        "a[1] - b[1]": "b[1] - a[1]",
        '"Remove"': '"Added"',
        "+ 1;": "+ 2;",
        '"$" + price': '"$1.00"',
        "About ${name}": "Not found",
        'href="#cart"': 'href="#basket"',
    }.items():
        broken = broken.replace(right, wrong)
    assert run_on(a=broken).statuses("a") == ["fail"] * len(STEPS)


def test_unquoted_names_are_checked_only_where_the_screen_bears_them():
    page = """<h1>Loans</h1><table><tr><td>Emma<td>1.50<tr><td>Ivanhoe<td>2.00</table>
    <label><input type=checkbox checked>Price drops</label><p>Sound</p><label>Email <input value=a></label>
    <b role=tab>More</b>"""
    steps = {
        ("Check the Email field", "Price drops is on"): "pass",
        ("", "Price drops is off"): "fail",
        ("", "Sound is off"): "missing_evidence",
        ("", "Weekly is not selected"): "needs_model",
        ("", "2 loans are listed"): "pass",
        ("", "3 loans are listed"): "fail",
        ("", "2 errors are listed"): "needs_model",
        ("", 'the tab says "More"'): "pass",
        ("", 'the tab says "a"'): "fail",
        "Check the Email field": "needs_model",
    }
    case(*steps)
    assert run_on(a=page).statuses("a") == list(steps.values())


def test_a_portfolios_sign_in_case_runs_with_its_data_and_its_variables():
    page = """<title>Lark</title><h1>Sign in</h1><input id=u placeholder=Username><input id=p placeholder=Password>
    <select id=s aria-label=Size><option>Small<option>Large</select>
    <button onclick="said.textContent=`Sent [${u.value}] [${p.value}] ${s.value}`">Login</button><p id=said></p>"""
    steps = {
        ("Click Login without entering any data", '"Sent [] [] Small" is shown'): "pass",
        ("Log in with valid credentials", '"Sent [ann] [pw1] Small" is shown'): "pass",
        ('Set Size to "Large"', '"Size" has the value "Large"'): "pass",
        ("Select Large from the Size dropdown", ""): "pass",
        ('Enter a wrong password (e.g., "x9")', ""): "pass",
        ("Press Enter or click Login", '"Sent [ann] [x9] Large" is shown'): "pass",
        ("Enter the Lark URL in the browser", '"Sent" is not shown'): "pass",
        ("Enter an invalid username", ""): "needs_model",
    }
    case(*steps)
    ran = run_on(a=page, settings='[variables]\nvalid_username = "ann"\nvalid_password = "pw1"\n')
    assert ran.statuses("a") == list(steps.values())


def test_what_code_cannot_place_is_neither_a_pass_nor_a_failure():
    vague = [
        'I am on the "Tent" page',
        'the wishlist contains "Tent"',
        '"Tent" is in the sidebar',
        "the gift icon is not shown",
    ]
    case(*(("", expect) for expect in vague))
    assert run_on(a=SHOP).statuses("a") == ["needs_model"] * len(vague)


def test_part_of_a_name_never_stands_for_another_action():
    case('Click "Delete"')
    page = "<button>Delete account</button><button id=delete-account style='width:30px;height:30px'></button>"
    assert run_on(a=page).statuses("a") == ["element_not_found"]


@pytest.mark.parametrize(
    ("other", "statuses"),
    [("Postal Code", ["element_not_found", "pass"]), ("Billing Postal Code", ["ambiguous_step"] * 2)],
)
def test_part_of_a_name_counts_only_where_both_sides_take_it_alike(other, statuses):
    case('Type "1" into "Postal Code"')
    ran = run_on(a='<input placeholder="Zip/Postal Code">', b=f'<input placeholder="{other}">')
    assert ran.statuses("a") + ran.statuses("b") == statuses


def test_a_slow_answer_fails_its_time_limit():
    case(('Click "Go"', '"Done" is shown within 1 second'))
    assert run_on(a="<button onclick=\"setTimeout(() => this.after('Done'), 60000)\">Go</button>").statuses("a") == [
        "fail"
    ]


def test_an_unreadable_case_is_blocked_while_the_others_run():
    write("cases/a.csv", "Title,Steps\nBad,Go back,stray\nGood,Open the app\n")
    ran = run_on(a="<p>Hello</p>")
    assert (ran.code, ran.statuses("a")) == (1, ["ambiguous_step", "pass"])


def test_a_list_is_sorted_only_by_values_whose_order_code_knows():
    columns = {
        "Name": ("Apple", "Box 2", "pass"),
        "Weight": ("9 kg", "10 kg", "pass"),
        "Stock": ("10 items", "1 item", "fail"),
        "Born": ("2026-01-09", "2025-12-01", "fail"),
        "Size": ("2 MB", "900 KB", "needs_model"),
        "Due": ("Feb 1, 2026", "Jan 1, 2026", "needs_model"),
        "Paid": ("01/02/2026", "12/31/2025", "needs_model"),
        "Balance": ("$1.00", "($5.00)", "needs_model"),
        "Priority": ("High", "Low", "needs_model"),
        "Seen": ("2 days ago", "5 days ago", "needs_model"),
    }
    rows = ("<tr>" + "".join(f"<td>{values[row]}" for values in columns.values()) for row in (0, 1))
    case(*(("", f'the list is sorted by "{name}" ascending') for name in columns))
    page = f"<table style='font-size: 9px'><tr><th>{'<th>'.join(columns)}{''.join(rows)}</table>"
    assert run_on(a=page).statuses("a") == [values[2] for values in columns.values()]


def test_a_title_left_from_another_screen_does_not_say_where_the_app_is():
    case(("", 'I am on the "Cart" page'))
    ran = run_on(a="<title>Cart</title><h1>Session expired</h1>", b="<title>Cart</title><h1>Cart</h1>")
    assert ran.statuses("a") + ran.statuses("b") == ["needs_model", "pass"]


def test_a_partly_checked_box_is_neither_on_nor_off():
    case(("", '"All" is not checked'), ("", '"All" is checked'))
    box = "<h1>Mail</h1><label><input id=all type=checkbox>All</label>"
    ran = run_on(a=box, b=f"{box}<script>all.indeterminate = true</script>")
    assert ran.statuses("b") == ["missing_evidence"] * 2
    assert "“All” is unchecked on a and partly checked on b" in [finding["title"] for finding in ran.findings]


def test_an_unquoted_name_counts_only_as_an_entry_of_a_list():
    page = """<h1>Island Ferries</h1><ul><li>Puffin Rock <button onclick="this.parentNode.remove()">Drop</button>
    <li>Seal Holm<li><a href="#">Old Routes</a></ul>"""
    steps = {
        ("", "Puffin Rock and Seal Holm are listed"): "pass",
        ("", "Seal Holm comes before Puffin Rock"): "fail",
        ("", "Seal Holm is no longer listed"): "fail",
        ("", "Seal is listed"): "needs_model",
        ("", "Island Ferries is listed"): "needs_model",
        ("", "Kelp Haven is not listed"): "needs_model",
        ('Tap "Old Routes"', "Old Routes is listed"): "needs_model",
        ('Tap "Drop"', "Puffin Rock is no longer listed"): "pass",
    }
    case(*steps)
    assert run_on(a=page).statuses("a") == list(steps.values())


def test_a_link_that_wraps_is_tapped_on_its_words():
    case(('Tap "Maps of the coast"', '"Opened" is shown'))
    link = "<a href='#' onclick=\"this.after(' Opened')\">Maps of<br>the coast</a>"
    page = f"<p style='line-height: 3'><span style='margin-left: 200px'></span>{link}"
    assert run_on(a=page).statuses("a") == ["pass"]


def test_two_search_boxes_are_never_guessed_between():
    case('Search for "Edit"')
    own = '<h1>Groups</h1><input placeholder="Search groups">'
    ran = run_on(a=f'<nav><input placeholder="Search"></nav>{own}', b=own)
    assert ran.statuses("a") + ran.statuses("b") == ["ambiguous_step", "pass"]


def test_a_bar_is_known_by_where_it_stands():
    case(('Tap "Sail" in the tab bar', '"Sailing" is shown'))
    bar = (
        """<div style="position: fixed; inset: auto 0 0"><button onclick="said.append('Sailing')">Sail</button></div>"""
    )
    assert run_on(a=f"<button>Sail</button><p id=said></p>{bar}").statuses("a") == ["pass"]


def test_a_value_under_a_longer_caption_or_at_the_end_of_a_range_may_be_another():
    page = "<p>Item total: $20.00<p>Total: $25.00<p>Delivery: 3–5 days<p>Your balance: $7.00"
    steps = {
        "Total: $20.00": "ambiguous_step",
        "5 days": "ambiguous_step",
        "Total: $25.00": "pass",
        "Balance: $7.00": "pass",
    }
    case(*(("", f'"{text}" is shown') for text in steps))
    assert run_on(a=page).statuses("a") == list(steps.values())


def test_an_open_dropdowns_choices_are_compared():
    case('Tap "Size"')
    page = "<label>Size <select style='width: 200px'><option>Small<option>{}</select></label>"
    [finding] = run_on(a=page.format("Large"), b=page.format("Medium")).findings
    assert "offering Small, Large on a but offering Small, Medium on b" in finding["title"]


def test_the_first_tick_of_a_quick_timer_is_waited_for():
    case('Tap "Go"')
    page = """<button onclick="setInterval(() => said.textContent = 'Ends in {} s', 250)">Go</button><p id=said>"""
    assert run_on(a=page.format(900), b=page.format("NaN")).twins == ["diverged"]


def test_a_described_thing_is_tapped_only_where_nothing_else_could_be_meant():
    page = """<button aria-label="Toggle sidebar" onclick="said.textContent='Opened'">≡</button><h1>Stays</h1>
    <ul><li><a href="#" onclick="said.textContent='About Bled'">Lake Bled</a><li><a href="#">Hakone</a>
    <li><a href="#">Lofoten</a> <button aria-label=Keep>♡</button></ul>
    <label><input type=checkbox checked>Add breakfast</label><p id=said></p>"""
    steps = {
        ("Tap the hamburger button", '"Opened" is shown'): "pass",
        ("Open the Lake Bled stay", '"About Bled" is shown'): "pass",
        ("Untick it", '"Add breakfast" is unchecked'): "pass",
        ("Check the Add breakfast box", '"Add breakfast" is checked'): "pass",
        ("Tap the Lofoten heart", ""): "needs_model",
    }
    case(*steps)
    assert run_on(a=page).statuses("a") == list(steps.values())


def test_a_row_that_sums_up_is_no_item():
    case(("", "the table has 2 items"), ("", "the table has 3 items"), ("", "the table has 3 rows"))
    page = "<table><tr><td>Cap<td>$5<tr><td>Bag<td>$5<tr><td>Total<td>$10</table>"
    assert run_on(a=page).statuses("a") == ["pass", "fail", "pass"]
