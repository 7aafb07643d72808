"""The shop's behaviour, which both phones run. Nothing here knows how it is drawn."""

import random
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from .catalog import DELIVERY, GIFT_WRAP, PRODUCTS, SORTS, Product, Store, money

TABS = {"Shop": "catalog", "Stores": "stores", "Cart": "cart", "Account": "account"}
SHORTEST_PASSWORD = 8  # any address signs in, with any password this long
TOAST = 3.0  # seconds


@dataclass
class Line:
    product: Product
    colour: str
    quantity: int
    removed: bool = False


@dataclass
class Saved:
    """What survives a restart."""

    cart: list[Line] = field(default_factory=list)
    email: str = ""


@dataclass
class Dialog:
    title: str
    message: str
    choices: dict[str, Callable[[], object]]  # an alert's last choice is the one that accepts
    menu: bool = False
    stacked: bool = False  # its buttons stand one under another, as a permission prompt's do


class Shop:
    def __init__(self, platform: str, saved: Saved, switched_on: Collection[str]):
        self.platform, self.saved, self.has = platform, saved, switched_on.__contains__
        if self.has("lost_cart"):
            saved.cart.clear()
        self.crashed = self.has("crash_on_launch")
        self.tab, self.stack = "Shop", ["catalog"]
        self.scroll: dict[str, float] = {}
        self.opened = time.monotonic()  # when the page changed
        self.dialog: Dialog | None = None
        self.toast, self.toast_ends = "", 0.0
        self.sort = SORTS[0]
        self.product, self.colour, self.quantity = PRODUCTS["backpack"], "Moss", 1
        self.fields: dict[str, str] = {}
        self.switches = {"remember": self.has("wrong_state"), "gift": False}
        self.delivery = "Standard"
        self.error = ""
        self.store: Store | None = None
        self.order = ("", "", 0)  # its number, time and total
        self._highest_count = 0

    @property
    def page(self) -> str:
        return self.stack[-1]

    def _go(self, *stack: str) -> None:
        self.stack, self.error, self.opened = list(stack), "", time.monotonic()
        self.scroll = {page: self.scroll[page] for page in stack if page in self.scroll}

    def switch_tab(self, tab: str) -> None:
        self.tab = tab
        self._go(TABS[tab])

    def back(self) -> bool:
        """False when there is nowhere to go back to."""
        if self.dialog:
            self.dialog = None
        elif len(self.stack) > 1:
            self._go(*self.stack[:-1])
        elif self.tab != "Shop" and self.platform == "android":
            self.switch_tab("Shop")
        else:
            return False
        return True

    def follow(self, link: str) -> None:
        """shop://product/mug, shop://stores, shop://account, or shop://cart?add=mug,tent (or `all`)."""
        address = urlsplit(link)
        self.dialog = None
        self.switch_tab(address.netloc.title() if address.netloc.title() in TABS else "Shop")
        if address.netloc == "product" and (product := PRODUCTS.get(address.path.strip("/"))):
            self.show(product)
        wanted = parse_qs(address.query).get("add", [""])[0]
        for id in PRODUCTS if wanted == "all" else wanted.split(","):
            if id in PRODUCTS:
                self._add(PRODUCTS[id], PRODUCTS[id].colours[0], 1)

    @property
    def listed(self) -> list[Product]:
        products = [p for p in PRODUCTS.values() if not (self.has("missing_row") and p.id == "boots")]
        if self.has("duplicate_row"):
            products.insert(1, products[1])
        if self.sort == "Name":
            products.sort(key=lambda product: product.name)
        elif self.sort != "Featured":
            as_text = self.has("wrong_order")
            products.sort(key=lambda p: money(p.price) if as_text else p.price, reverse=self.sort == "Highest price")
        return products

    def ask_for_sort(self) -> None:
        def chooser(sort: str) -> Callable[[], None]:
            return lambda: setattr(self, "sort", sort)

        sorts = [sort for sort in SORTS if not (self.has("missing_option") and sort == "Name")]
        self.dialog = Dialog("Sort by", "", {sort: chooser(sort) for sort in sorts}, menu=True)

    def show(self, product: Product) -> None:
        self.product = PRODUCTS["tent"] if self.has("wrong_screen") and product.id == "jacket" else product
        self.colour, self.quantity = self.product.colours[0], 2 if self.has("wrong_default") else 1
        self._go("catalog", "product")

    def step_quantity(self, by: int) -> None:
        self.quantity = max(1, min(99, self.quantity + by))

    def add_to_cart(self) -> None:
        if self.has("dead_button"):
            return
        colour = self.product.colours[0] if self.has("wrong_colour") else self.colour
        self._add(self.product, colour, self.quantity * (2 if self.has("double_add") else 1))
        if not self.has("no_toast"):
            self.toast, self.toast_ends = "Added to cart", time.monotonic() + TOAST

    def _add(self, product: Product, colour: str, quantity: int) -> None:
        if line := next((line for line in self.lines if (line.product, line.colour) == (product, colour)), None):
            line.quantity += quantity
        else:
            self.saved.cart.append(Line(product, colour, quantity))

    @property
    def lines(self) -> list[Line]:
        return [line for line in self.saved.cart if not line.removed]

    @property
    def badge(self) -> int:
        return max(sum(line.quantity for line in self.lines), self._highest_count)

    @property
    def subtotal(self) -> int:
        return sum(line.product.price * line.quantity for line in self.lines)

    @property
    def cart_total(self) -> int:
        return sum(line.product.price for line in self.lines) if self.has("wrong_total") else self.subtotal

    @property
    def total(self) -> int:
        delivery = 0 if self.has("missing_fee") else DELIVERY[self.delivery]
        return self.subtotal + delivery + GIFT_WRAP * self.switches["gift"]

    def remove(self, line: Line) -> None:
        cart = self.saved.cart
        if self.has("stale_badge"):
            self._highest_count = self.badge
        if self.has("undeleted_row") and len(cart) > 1 and line is cart[-1]:
            line.removed = True
        else:
            cart.remove(cart[0] if self.has("wrong_row") else line)

    def ask_to_empty(self) -> None:
        if self.has("no_alert"):
            self.saved.cart.clear()
        else:
            choices: dict[str, Callable[[], object]] = {"Cancel": lambda: None, "Empty": self.saved.cart.clear}
            self.dialog = Dialog("Empty your cart?", "Everything in it will be removed.", choices)

    def check_out(self) -> None:
        self.crashed = self.has("crash_on_tap")
        self._go("cart", "checkout")

    def toggle(self, switch: str) -> None:
        self.switches[switch] = not self.switches[switch] and not (switch == "gift" and self.has("dead_switch"))

    def place_order(self, *, online: bool) -> None:
        if not self.fields.get("address", "").strip():
            self.error = "Enter your address"
            return
        if not online:
            self.error = "You are offline"
            return
        ios = self.platform == "ios"
        number = random.randrange(10000, 100000) if self.has("order_numbers") else 48213 if ios else 73950
        at = time.strftime("%H:%M:%S") if self.has("timestamps") else "9:41 AM" if ios else "09:41"
        self.order = f"FW-{number}", at, self.total
        if not self.has("cart_kept"):
            self.saved.cart.clear()
        self._go("confirmation")

    def sign_in(self, *, online: bool) -> None:
        email = self.fields.get("email", "").strip()
        if not online:
            self.error = "You are offline"
        elif "@" not in email:
            self.error = "Enter your email address"
        elif len(self.fields.get("password", "")) < SHORTEST_PASSWORD and not self.has("no_validation"):
            self.error = "Something went wrong" if self.has("wrong_message") else "Wrong password"
            if self.has("lost_input"):
                self.fields["email"] = ""
        else:
            self.saved.email, self.fields = email, {}
            self._go("account")

    def sign_out(self) -> None:
        self.saved.email = ""
        self._go("account")
