"""The screens that the default rules of `explore` let a walk reach, each by a text that marks it.

They are model-labelled from the apps' source. Any button counts that has a name and does not submit, delete, pay, book,
send, post, sign out or reset, whether or not twinrun knows its words. A dialog or a menu is listed before the screen
under it.
"""

MARKERS = {
    "ionic": [
        *("Narrow down", "Stays", "Free Wi-Fi", "Guest from Graz", "12 to 16 March", "3 to 6 October", "Balance"),
        *("Messages", "Reception", "Profile", "Notify me", "Questions", "Beach"),
    ],
    "onsen": [
        *("Vegetables", "Add an item", "Email the receipt", "Larder", "Our growers", "To buy", "History"),
        *("Preferences", "Honey", "Basket", "Checkout", "Your order", "When", "Dairy"),
    ],
    "konsta": [
        *("Change the day", "Print shop", "Details", "Your bag", "Recipient", "Your orders", "Tracking"),
        *("Your profile", "Tell me about", "Visa 4242", "Monday 6 March"),
    ],
}
