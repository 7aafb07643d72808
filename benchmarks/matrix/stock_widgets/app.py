"""The screens, and the steps between them."""

from ..edits import add, drop, edited, put
from .rows import Row


def tabs(selected, badge=""):
    return Row("tabs", value=selected, badge=badge, options=("Browse", "Basket", "Orders", "Account"))


BROWSE = {
    "bar": Row("bar", "Near you"),
    "search": Row("search", "Dishes or restaurants"),
    "mode": Row("choice", value="Delivery", options=("Delivery", "Pickup", "Dine in")),
    "count": Row("prose", "3 restaurants"),
    "saigon": Row("item", "Little Saigon", "4.7 ★", "25–35 min · $1.99 delivery", "New"),
    "forno": Row("item", "Al Forno", "4.5 ★", "15–25 min · Free delivery"),
    "taco": Row("item", "Taco Norte", "4.2 ★", "30–40 min · $2.49 delivery", "20% off"),
    "tabs": tabs("Browse"),
}
MENU = {
    "bar": Row("bar", "Little Saigon", "Near you"),
    "starters": Row("heading", "Starters"),
    "rolls": Row("item", "Summer rolls", "$6.50", "Contains peanuts", "Popular"),
    "wings": Row("item", "Sticky wings", "$8.00", "6 pieces"),
    "mains": Row("heading", "Mains"),
    "pho": Row("item", "Beef phở", "$13.90", "Rice noodles and basil"),
    "curry": Row("item", "Tofu curry", "$12.00", "Mild, with rice", "Sold out"),
    "tabs": tabs("Browse", "2"),
}
DISH = {
    "bar": Row("bar", "Beef phở", "Back"),
    "size": Row("heading", "Size"),
    "regular": Row("option", "Regular", on=True),
    "large": Row("option", "Large", "+$3.00"),
    "extras": Row("heading", "Extras"),
    "egg": Row("check", "Soft egg", "+$1.50"),
    "chilli": Row("check", "Fresh chilli", "+$0.50"),
    "quantity": Row("stepper", "Quantity", "1", enabled=False),
    "add": Row("button", "Add for $13.90"),
}
BASKET = {
    "bar": Row("bar", "Your basket"),
    "pho": Row("stepper", "Beef phở", "2"),
    "rolls": Row("stepper", "Summer rolls", "1"),
    "code": Row("field", "Promo code"),
    "subtotal": Row("pair", "Subtotal", "$34.30"),
    "fee": Row("pair", "Delivery fee", "$1.99"),
    "total": Row("pair", "Total", "$36.29"),
    "pay": Row("button", "Check out"),
    "tabs": tabs("Basket"),
}
SCHEDULE = {
    "bar": Row("bar", "Schedule", "Back"),
    "when": Row("choice", value="Later", options=("Now", "Later")),
    "date": Row("date", "Date", "Mar 4, 2027"),
    "time": Row("date", "Time", "7:30 PM"),
    "address": Row("link", "Address", "12 Elm St, Apt 4"),
    "card": Row("link", "Payment", "Visa •••• 4242"),
    "door": Row("switch", "Leave at the door"),
    "order": Row("button", "Place order"),
}
SIGN_UP = {
    "bar": Row("bar", "Create account", "Back"),
    "name": Row("field", "Full name", "Zoë O'Neil"),
    "email": Row("field", "Email", "zoe@example"),
    "phone": Row("field", "Phone"),
    "password": Row("secret", "Password", "noodle"),
    "offers": Row("switch", "Send me offers"),
    "submit": Row("button", "Sign up"),
}
SETTINGS = {
    "bar": Row("bar", "Settings"),
    "alerts": Row("heading", "Notifications"),
    "updates": Row("switch", "Order updates", on=True),
    "deals": Row("switch", "Deals", note="At most one a week"),
    "texts": Row("switch", "Text messages", enabled=False),
    "language": Row("link", "Language", "English"),
    "units": Row("link", "Distance", "Miles"),
    "privacy": Row("link", "Privacy"),
    "delete": Row("button", "Delete account"),
    "tabs": tabs("Account"),
}
ORDERS = {
    "bar": Row("bar", "Your orders"),
    "filter": Row("choice", value="All", options=("All", "Active", "Past")),
    "first": Row("item", "Little Saigon", "$36.29", "Arrives at 7:45 PM", "On its way"),
    "second": Row("item", "Al Forno", "$21.00", "Feb 20 · 2 items", "Delivered"),
    "third": Row("item", "Al Forno", "$18.50", "Feb 11 · 1 item", "Refunded"),
    "tabs": tabs("Orders"),
}
TIP = {"bar": Row("bar", "Thank Sam", "Back"), "tip": Row("slider", "Tip: $2.50", "25"), "go": Row("button", "Send")}
CONFIRM = Row("alert", "Delete your account?", note="Your $5.00 credit will be lost.", options=("Cancel", "Delete"))


def change(do, before, *edits):
    return do, before, edited(before, *edits)


STEPS = {  # what is done, and the screen before and after it
    "browse": ('Tap "Browse"', SETTINGS, BROWSE),
    "menu": ('Tap "Little Saigon"', BROWSE, MENU),
    "dish": ('Tap "Beef phở"', MENU, DISH),
    "basket": ('Tap "Basket"', BROWSE, BASKET),
    "schedule": ('Tap "Check out"', BASKET, SCHEDULE),
    "form": ('Tap "Account"', BROWSE, SIGN_UP),
    "settings": ('Tap "Account"', BROWSE, SETTINGS),
    "orders": ('Tap "Orders"', BROWSE, ORDERS),
    "tip": ('Tap "Little Saigon"', ORDERS, TIP),
    "alert": ('Tap "Delete account"', SETTINGS, SETTINGS | {"alert": CONFIRM}),
    "cancel": ('Tap "Cancel"', SETTINGS | {"alert": CONFIRM}, SETTINGS),
    "search": change(
        'Type "taco" into "Dishes or restaurants"',
        BROWSE,
        put("search", value="taco"),
        put("count", label="1 restaurant"),
        drop("saigon", "forno"),
    ),
    "filter": change('Tap "Past"', ORDERS, put("filter", value="Past"), drop("first")),
    "large": change(
        'Tap "Large"', DISH, put("regular", on=False), put("large", on=True), put("add", label="Add for $16.90")
    ),
    "chilli": change('Tap "Fresh chilli"', DISH, put("chilli", on=True), put("add", label="Add for $14.40")),
    "more": change(
        'Tap "plus"', BASKET, put("rolls", value="2"), put("subtotal", value="$40.80"), put("total", value="$42.79")
    ),
    "promo": change(
        'Type "NOSH5" into "Promo code"',
        BASKET,
        put("code", value="NOSH5"),
        add("fee", "off", Row("pair", "Discount", "-$5.00")),
        put("total", value="$31.29"),
    ),
    "errors": change('Tap "Sign up"', SIGN_UP, put("email", note="Enter a valid email"), put("phone", note="Required")),
    "deals": change('Turn on "Deals"', SETTINGS, put("deals", on=True), put("texts", enabled=True)),
    "door": change('Turn on "Leave at the door"', SCHEDULE, put("door", on=True)),
    "now": change('Tap "Now"', SCHEDULE, put("when", value="Now"), drop("date", "time")),
    "later": change('Tap "Add 30 minutes"', SCHEDULE, put("time", value="8:00 PM")),
    "quick add": change('Double-tap "Sticky wings"', MENU, put("tabs", badge="3")),
}
STEPS["correct"] = change(
    'Type "zoe@example.com" into "Email"', STEPS["errors"][2], put("email", value="zoe@example.com", note="")
)
