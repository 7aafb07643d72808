"""Sentences as testers write them: what code takes each to mean, and which it must leave alone."""

import pytest
from support import twinrun, write

from twinrun.collector.cases import clauses, phrases
from twinrun.collector.cases.advice import about_an_action, about_an_expectation
from twinrun.collector.cases.loader import read_plan
from twinrun.collector.config.packs import Pack
from twinrun.collector.screens.names import is_part_of, means


def said(command):
    dependent = f" [{'; '.join(map(said, command.then))}]" if command.then else ""
    return " ".join(filter(None, (command.verb, str(command.target or ""), command.text))) + dependent


def reading(text, flows=lambda name: None):
    commands = phrases.parse(text, flows)
    return "; ".join(map(said, commands)) if phrases.is_sure(commands) else None


ACTIONS = {
    "The user clicks on the cart icon": 'tap "cart" icon',
    'Click "Change" in the row for "Users"': 'tap "Change" next to "Users"',
    'Click "No" under "By status"': 'tap "No" under "By status" section',
    "Click the Add to cart button for Dome Tent": 'tap "Add to cart" button next to "Dome Tent"',
    "Click Add filter": 'tap "Add filter"',
    "Go to Settings > Privacy": 'tap "Settings"; tap "Privacy"',
    'Navigate to the "Help" page.': 'go "Help"',
    "Swipe back": "back",
    "Enter new password\nTest data: Secret12!": 'type "new password" Secret12!',
    'In the search field, type "a" and press Enter': 'type "search" field a; press enter',
    "Open the url:- https://shop.example/a": "open_link https://shop.example/a",
    "Enter username: admin": 'type "username" admin',
    'Enter username "a" and password "b"': 'type "username" a; type "password" b',
    'Enter "a" as First Name, "b" as Zip': 'type "First Name" a; type "Zip" b',
    'Type "x" into "Password" and "Again"': 'type "Password" x; type "Again" x',
    "Leave Username and Password empty": 'leave "Username"; leave "Password"',
    "App is installed and launched": "launch",
    'Double-click the todo "Milk" to edit it': 'double_tap "Milk"',
    'Find "Milk" and click its delete button': 'scroll_to "Milk"; tap "delete" button next to "Milk"',
    'If "Rate us" is not shown, tap "A" and tap "B"': 'if "Rate us" absent [tap "A"; tap "B"]',
    'Tap "A". Tap "Later" if it is shown': 'tap "A"; if "Later" shown [tap "Later"]',
    'Enter a valid name in the "Name" field.\nTest data: `Zoë`': 'type "Name" field Zoë',
    "Check the Email field": 'scroll_to "Email" field; observe',
    "Tap the Lake Bled card": 'tap "Lake Bled" card',
    "Tap Add card": 'tap "Add card"',
    "In the Filter panel, click Overdue": 'tap "Overdue" in the filter panel',
    "Scroll back up": "scroll up",
    'Tap "Lake Bled", then "Book now"': 'tap "Lake Bled"; tap "Book now"',
    "Tap Menu and then Settings, then Redirects": 'tap "Menu"; tap "Settings"; tap "Redirects"',
    "Tap Menu, then Scroll down": 'tap "Menu"; scroll down',
    "Under Digest, select Weekly": 'tap "Weekly" under "Digest" section',
    "Tap Refunds once more": 'tap "Refunds"',
    "Enter Dome Tent as the title": 'type "title" Dome Tent',
    'Sign in as ann, password "a b"': 'type "username" field ann; type "password" field a b; tap "login" button',
    "Change the city to Bled": 'type "city" Bled',
    'Tick "Gift wrap" and "Express" as well': 'check "Gift wrap"; check "Express"',
    "Turn Sounds back on": 'check "Sounds" toggle',
    'Expand "Can I cancel?"': 'tap "Can I cancel?"',
    "Dismiss the confirmation with Cancel": 'tap "Cancel"',
    "Leave both Name and City fields completely blank": 'leave "Name"; leave "City" field',
    'Open Settings → turn off "Sound"': 'tap "Settings"; uncheck "Sound"',
    'Remember "Total" as total': 'remember "Total" total',
    "Go to People > Staff List": 'tap "People"; tap "Staff List"',
    "Go to **People → Staff**": 'tap "People"; tap "Staff"',
    'Clcik"Save"button': 'tap "Save" button',
    "Click Help in sidebar": 'tap "Help" in the sidebar',
    "Click the eye icon in the password field": 'tap "eye" icon next to "password" field',
    "Click Login without entering any data": 'leave; tap "Login"',
    "Leave Date of Birth empty and save": 'leave "Date of Birth"; tap "save" button',
    "Press Enter or click Search": 'tap "Search"',
    "Press back twice": "back; back",
    'Tap "Delete key"': 'tap "Delete key"',
    "Press F5": "restart",
    "Toggle Tide warnings off": 'uncheck "Tide warnings"',
    "Choose Lounge instead": 'tap "Lounge"',
    'Tick "Bicycle" and "Dog"': 'check "Bicycle"; check "Dog"',
    'Enter an invalid email (e.g., "a@b")': 'type "email" a@b',
    'Enter a password without digits (e.g. "Secret") in the PIN field': 'type "PIN" field Secret',
    'Enter valid name "Ann Lee"': 'type "name" Ann Lee',
    "Enter a nickname and click Save\nTest data: Ann": 'type "nickname" Ann; tap "Save"',
    "Enter valid credentials\nTest data: Password: x1\nUsername: ann": 'type "username" ann; type "password" x1',
    "Select Large from the Size dropdown": 'select "Size" dropdown Large',
    "Enter the application URL in the browser": "open_site",
    "Observe the page layout and the cart total": "observe",
}
EXPECTATIONS = {
    'the error "Bad" is displayed': ("shown", True, '"Bad"', ""),
    'An error message is shown: "Bad"': ("shown", True, '"Bad"', ""),
    'I am on the "Cart" page': ("page", True, '"Cart"', "Cart"),
    'the cart badge shows "1"': ("contains", True, '"cart" badge', "1"),
    "The products are sorted by name (Z to A)": ("sorted", False, '"name"', "name"),
    'the URL does not contain "/cart"': ("address_has", False, '"/cart"', "/cart"),
    "Price drops is off": ("checked", False, '"Price drops"', ""),
    "Weekly is no longer selected": ("selected", False, '"Weekly"', ""),
    "The Available checkbox is checked by default": ("checked", True, '"Available" checkbox', ""),
    "Puffin Rock is no longer listed": ("gone", False, '"Puffin Rock" in the list', ""),
    "The URL contains /images/": ("address_has", True, '"/images/"', "/images/"),
    "The Send button is greyed out": ("enabled", False, '"Send" button', ""),
    "The Offers by email switch is on": ("checked", True, '"Offers by email" switch', ""),
    'A dialog asks "Pay now?"': ("shown", True, '"Pay now?" in the dialog', ""),
    "3 loans are listed": ("rows", True, '"loans"', ""),
    '"A" is no longer in the list': ("gone", False, '"A" in the list', ""),
}


@pytest.mark.parametrize(("text", "meaning"), ACTIONS.items())
def test_an_action_is_read(text, meaning):
    assert reading(text) == meaning


@pytest.mark.parametrize(("text", "meaning"), EXPECTATIONS.items())
def test_an_expectation_is_read(text, meaning):
    [clause] = clauses.parse(text)
    assert (clause.kind, clause.wanted, str(clause.targets[0]), clause.text) == meaning


@pytest.mark.parametrize(
    "change",
    [
        "Do not {}",
        "Never {}",
        "Try to {}",
        "{} unless it is late",
        "{} if it is late",
        "{} without saving",
        "{} or not",
    ],
)
def test_no_negation_or_condition_is_lost_from_an_action(change):
    assert [text for text in ACTIONS if reading(change.format(text.rstrip(".")))] == []


@pytest.mark.parametrize(
    "change", ["Not {}", "Only {}", "{} in red", "{} if it is late", "{} or not", "{} for a while"]
)
def test_nor_from_an_expectation(change):
    assert [text for text in EXPECTATIONS if clauses.parse(change.format(text))] == []


@pytest.mark.parametrize(
    "text",
    [
        'Tap "A" and tap "B" if "C" is shown',
        'If "A" is shown, tap "B". Tap "C"',
        'If the banner is shown, tap "B"',
        'Type "a" and "b" into "X"',
        "Enter a name longer than 50 in the Name field",
        "Enter more than 50",
        "Enter text in the Name field",
        "Check the cart badge",
        "Open any product",
        "Navigate to shop.example",
        'Enter **only 2 letters** in "Name"',
        "Select a Shipping Method",
        "Press the first item in the list",
        "Empty the trash",
        "PUT `/user` to Settings",
        "Choose an image",
        "Enter a valid email",
        'Enter a password containing special characters (e.g., "@#$")',
        'Enter a name with 300 characters (e.g., "aaa")',
        'Enter a long name (e.g., "aaa...")',
        'Enter an email in uppercase (e.g., "A@B.C")',
        "Enter numbers\nTest data: 123",
        "Enter a name and save\nTest data: Existing Employee",
        "Enter username and password\nTest data: Username: ann\nPassword: (empty)",
        "Select Country from the Country dropdown",
        'Fill in "Address form"',
        "Leave mandatory fields empty",
        "Go to Transfers → Enter details → Submit",
        "Click Review and Submit",
        'Click "Remove" for the product',
        "Click on an invoice link",
        "Press Ctrl+A",
        "Press the Delete key",
        "Tap a **different** product",
        "Select the checkbox next to the employee",
        "Enter a date (e.g., DD/MM/YYYY)",
        "Enter a name: Mandatory",
        "Press back to the Catalog",
        "Tap on said option",
        "Verify the error under the Email field",
        "Enter password: blank",
        "Observe the total update",
        'Sort by "Price" descending',
        'Click "Save" to submit and print',
        'Enter an email in "Email"\nTest data: `a[timestamp]@example.com`',
        "Enter Valid Name as the name",
        "Enter Special Characters in the search box",
        "Change the password to Something Else",
        'Type "a" into "Name", then "Email"',
        'Remove the backpack by clicking "Remove"',
    ],
)
def test_an_action_that_says_more_or_could_mean_two_things_is_left_to_the_model(text):
    assert reading(text) is None


@pytest.mark.parametrize(
    "text",
    [
        'No error "Bad" is shown',
        'A red error "Bad" is shown',
        'the counter shows "2" twice',
        "User is not redirected to the login page",
        "The list is not sorted by name",
        'The list shows only "A"',
        "The next page opens",
        "Dashboard is displayed",
        "Everything is selected",
        "Products are listed",
        "Only Puffin Rock is listed",
        "No Puffin Rock is listed",
        "Nothing is checked",
        "The sort menu is shown",
        'The "Name" column contains "Bob"',
        'The "orders" table contains "Bob"',
    ],
)
def test_so_is_such_an_expectation(text):
    assert clauses.parse(text) is None


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Enter a valid email", ["{valid_email}"]),
        ("Enter valid email and password", ["{valid_email}", "{valid_password}"]),
        ("Enter a wrong password in the PIN field", ["{wrong_password}"]),
        ("Enter an invalid email", None),
        ("Enter a valid email with spaces", None),
        ("Enter wrong password and email", None),
        ("Enter password", None),
        ("Log in with invalid credentials", None),
    ],
)
def test_a_described_value_is_only_a_variable_of_just_its_words(text, typed):
    commands = phrases.parse(text, variables={"email", "password", "valid_email", "valid_password", "wrong_password"})
    assert ([command.text for command in commands] if phrases.is_sure(commands) else None) == typed


def test_a_cases_test_data_goes_to_the_one_step_that_could_need_it():
    steps = "1. Enter valid email\n2. Enter wrong password\n3. Enter valid password\n4. Click Login"
    sheet = write("a.csv", f'Title,Steps,Test data,Expected\nA,"{steps}","Email: a@b.cd\nPassword: x1",It opens\n')
    [case] = read_plan([sheet]).cases
    assert [reading(step.do) for step in case.steps] == ['type "email" a@b.cd', None, None, 'tap "Login"']
    assert "define wrong_password under" in about_an_action(case.steps[1].do)


def test_a_name_may_lose_filler_and_nothing_else():
    assert means("shopping_cart_link", "cart") and means("Sign in", "login") and means("Cart, 2 items", "cart")
    assert not any(means(own, wanted) for own, wanted in [("delete-account", "Delete"), ("Empty cart", "cart")])
    assert is_part_of("Zip/Postal Code", "postal code") and not is_part_of("Confirm password", "Password")


def test_a_flow_takes_arguments():
    steps = ['Type {user} into "User"', 'Wait for "Hi {user}"', 'Type "{password}" into "Password"']
    pack = Pack(flows={"Log in as {user}": steps, 'Log in as "root"': ['Tap "Root"']})

    def flows(name):
        return pack.flow(name, "a", "web")

    assert (
        reading("Log in as “a and b”", flows) == 'type "User" a and b; wait_for Hi a and b; type "Password" {password}'
    )
    assert reading('Log in as "root" and go back', flows) == 'tap "Root"; back'
    assert reading("Log in as usual", flows) is None


def test_advice_names_the_word_and_a_phrase():
    assert about_an_action('Tap "Pay" firmly') == 'Code does not understand “firmly”. The nearest phrase is: Tap "Pay"'
    assert about_an_action('Tpye "a" into "B"').endswith('“Tpye”. The nearest phrase is: Type "a" into "B"')
    assert about_an_expectation('"Pay" is greyed').endswith('“greyed”. The nearest phrase is: "Pay" is disabled')


BUG = """# Edit is missing
## Action Performed:
1. Tap "Inbox"
## Expected Result:
"Edit" is shown
## Actual Result:
Nothing
## Platforms:
- [x] Android: Native
- [ ] iOS: Native
"""
QASE = (
    'title,steps_type,steps_actions,steps_result\nT,gherkin,"1. When I tap A\n2. Then I see B\n","1. """"\n2. """"\n"\n'
)


@pytest.mark.parametrize(
    ("name", "text", "title", "step"),
    [
        ("bug.md", BUG, "Edit is missing", ('Tap "Inbox"', '"Edit" is shown')),
        ("pipe.csv", "Title,Steps\nT,1. Tap `A | B` | It opens\n", "T", ("Tap `A | B`", "It opens")),
        ("qase.csv", QASE, "T", ("I tap A", "I see B")),
    ],
)
def test_a_file_gives_one_case(name, text, title, step):
    [case] = twinrun("plan", "--json", write(name, text)).json["cases"]
    assert (case["title"], [(s["do"], s["expect"]) for s in case["steps"]]) == (title, [step])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Title,Steps\nBad,Tap A,stray\nGood,Tap B\n"),
        ("a.yaml", "- {title: Bad, steps: [{do: Tap A, expetc: B}]}\n- {title: Good, steps: [Tap B]}\n"),
        ("a.feature", "Feature:\nScenario: Bad\nWhen I tap A\nThne I see B\nScenario: Good\nWhen I tap B\n"),
        ("a.md", "# Bad\nMark: soon\n1. Tap A\n# Good\n1. Tap B\n"),
    ],
)
def test_an_unreadable_case_stays_in_the_plan_and_spoils_no_other(name, text):
    plan = twinrun("plan", "--json", write(name, text)).json
    assert [(case["title"], bool(case["problem"])) for case in plan["cases"]] == [("Bad", True), ("Good", False)]
    assert any("“Bad” is blocked" in warning for warning in plan["warnings"])


def test_a_name_that_only_lacks_its_quotes_is_offered_with_them():
    assert about_an_expectation("Welcome back is shown").endswith('write: "Welcome back" is shown')
    assert "write:" not in about_an_expectation("No error is shown")
