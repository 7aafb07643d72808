"""The screens, and the steps between them."""

from ..edits import add, drop, edited, put
from .widgets import reword, says, widget


def tabs(selected):
    return widget("tabs", "Home", "Activity", "Cards", "Help", selected=(selected,), badge="2")


HOME = {
    "bar": widget("bar", "Hello, Mara", "", "Notifications"),
    "banner": widget("banner", "Your new card is on its way", "Track"),
    "cap": widget("prose", "Available balance"),
    "bal": widget("headline", "£2,418.60"),
    "h": widget("heading", "Pots"),
    "g1": widget("grid", ("Holiday", "£640.00", "64% of goal"), ("Rainy day", "£1,200.00", "40% of goal")),
    "g2": widget("grid", ("New bike", "£85.50", "9% of goal"), ("Gifts", "£30.00", "15% of goal")),
    "acts": widget("buttons", "Send", "Request"),
    "tabs": tabs("Home"),
}
ACTIVITY = {
    "bar": widget("bar", "Activity", "", "Search"),
    "chips": widget("chips", "All", "Money in", "Money out", "Pending", selected=("All",)),
    "d1": widget("heading", "Today"),
    "r1": widget("item", "Corner Coffee", "Eating out", "-£3.40", "Pending"),
    "r2": widget("item", "City Metro", "Transport", "-£2.80", ""),
    "d2": widget("heading", "Yesterday"),
    "r3": widget("item", "Acme Payroll", "Salary", "+£1,950.00", ""),
    "r4": widget("item", "City Metro", "Transport", "-£2.80", ""),
    "d3": widget("heading", "28 December"),
    "r5": widget("item", "Green Grocer", "Groceries", "-£41.15", ""),
    "sum": widget("pair", "Net this week", "+£1,899.85"),
    "tabs": tabs("Activity"),
}
MONEY_OUT = edited(ACTIVITY, put("chips", selected=("Money out",)), drop("r3"), says("sum", "Net this week", "-£50.15"))
EMPTY = {
    "bar": ACTIVITY["bar"],
    "chips": widget("chips", *ACTIVITY["chips"].texts, selected=("Pending",)),
    "e1": widget("headline", "Nothing here yet"),
    "e2": widget("prose", "Payments that are waiting will show up here"),
    "b": widget("buttons", "Clear filters"),
    "tabs": tabs("Activity"),
}
CHAT = {
    "bar": widget("bar", "Support", "Back", ""),
    "d": widget("prose", "Today"),
    "m1": widget("incoming", "Hi Mara, how can we help?", "09:41", ""),
    "m2": widget("outgoing", "I was charged twice", "09:42", "Read"),
    "m3": widget("incoming", "Sorry! Which payment?", "09:43", ""),
    "m4": widget("outgoing", "The £2.80 one", "09:44", "Read"),
    "f": widget("field", "Message", "Thanks 👍", ""),
    "send": widget("buttons", "Send"),
}
SENT = edited(
    CHAT,
    add("m4", "m5", widget("outgoing", "Thanks 👍", "09:47", "Sent")),
    says("f", "Message", "", ""),
    put("send", enabled=False),
)
PIN = {
    "bar": widget("bar", "Confirm", "Back", ""),
    "t": widget("headline", "Enter your PIN"),
    "dots": widget("dots", *"●●○○"),
    "k1": widget("buttons", "1", "2", "3"),
    "k2": widget("buttons", "4", "5", "6"),
    "k3": widget("buttons", "7", "8", "9"),
    "k4": widget("buttons", "Forgot?", "0", "Delete"),
}
THIRD_DIGIT = edited(PIN, says("dots", *"●●●○"))
WRONG_PIN = edited(PIN, says("dots", *"○○○○"), add("dots", "err", widget("prose", "Wrong PIN. 2 attempts left")))
FORM = {
    "bar": widget("bar", "Send money", "Back", ""),
    "name": widget("field", "Payee", "Tom O'Neill", ""),
    "sort": widget("field", "Sort code", "04-00-75", ""),
    "amt": widget("field", "Amount", "120.00", ""),
    "ref": widget("field", "Reference", "", ""),
    "r1": widget("radio", "Standard", "Free", on=True),
    "r2": widget("radio", "Instant", "£0.50"),
    "save": widget("check", "Save this payee", ""),
    "tot": widget("pair", "Total", "£120.00"),
    "go": widget("buttons", "Review"),
}
INSTANT = edited(FORM, put("r1", on=False), put("r2", on=True), says("tot", "Total", "£120.50"))
TOO_MUCH = edited(
    FORM,
    says("amt", "Amount", "9000.00", "More than your balance"),
    says("tot", "Total", "£9,000.00"),
    put("go", enabled=False),
)
SHEET = FORM | {
    "sheet": widget("sheet"),  # what follows is on the sheet, over the form
    "st": widget("headline", "Check the details"),
    "p1": widget("pair", "To", "Tom O'Neill"),
    "p2": widget("pair", "From", "Current account"),
    "p3": widget("pair", "You send", "£120.00"),
    "p4": widget("pair", "Fee", "£0.00"),
    "p5": widget("pair", "Arrives", "Tue 5 Jan"),
    "ok": widget("buttons", "Edit", "Confirm"),
}
CARD = {
    "bar": widget("bar", "Cards", "", ""),
    "card": widget("item", "Debit card", "•••• 4821", "Exp 08/29", "Active"),
    "s1": widget("switch", "Freeze card", "Stops all payments"),
    "s2": widget("switch", "Online payments", "", on=True),
    "s3": widget("switch", "Cash machines", ""),
    "pr": widget("progress", "Monthly limit", "£350 of £1,000", level=35),
    "step": widget("stepper", "Round-ups", "2"),
    "pin": widget("buttons", "Show PIN"),
    "tabs": tabs("Cards"),
}
FROZEN = edited(
    CARD, reword("card", "Active", "Frozen"), put("s1", on=True), put("s2", enabled=False), put("s3", enabled=False)
)
RATE = {
    "bar": widget("bar", "Feedback", "Back", ""),
    "q": widget("headline", "How did we do?"),
    "stars": widget("stars"),
    "avg": widget("prose", "★★★★☆ 4.2 (1,308 ratings)"),
    "tags": widget("chips", "Fast", "Friendly", "Solved it"),
    "go": widget("buttons", "Submit", enabled=False),
}
RATED = edited(RATE, put("stars", level=4), put("go", enabled=True))

STEPS = {  # what is done, and the screen before and after it
    "home": ('Tap "Home"', CARD, HOME),
    "activity": ('Tap "Activity"', HOME, ACTIVITY),
    "filter": ('Tap "Money out"', ACTIVITY, MONEY_OUT),
    "empty": ('Tap "Pending"', ACTIVITY, EMPTY),
    "chat": ('Tap "Help"', HOME, CHAT),
    "send": ('Tap "Send"', CHAT, SENT),
    "pin": ('Tap "Confirm"', SHEET, PIN),
    "digit": ('Tap "5"', PIN, THIRD_DIGIT),
    "wrong pin": ('Tap "9"', THIRD_DIGIT, WRONG_PIN),
    "form": ('Tap "Send"', HOME, FORM),
    "instant": ('Tap "Instant"', FORM, INSTANT),
    "tick": ('Tap "Save this payee"', FORM, edited(FORM, put("save", on=True))),
    "too much": ('Type "9000.00" into "Amount"', FORM, TOO_MUCH),
    "sheet": ('Tap "Review"', FORM, SHEET),
    "cards": ('Tap "Cards"', HOME, CARD),
    "freeze": ('Tap "Freeze card"', CARD, FROZEN),
    "more": ('Tap "+"', CARD, edited(CARD, says("step", "Round-ups", "3"))),
    "rate": ('Tap "Rate us"', CHAT, RATE),
    "star": ('Tap "4 stars"', RATE, RATED),
    "tag": ('Tap "Friendly"', RATED, edited(RATED, put("tags", selected=("Friendly",)))),
    "dismiss": ('Tap "Close"', HOME, edited(HOME, drop("banner"))),
}
