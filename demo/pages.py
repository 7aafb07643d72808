"""The shop's pages: what lies between the bars, laid out downwards from `y`."""

from collections.abc import Callable
from functools import partial

from ..store.records import Box
from .catalog import APP_NAME, COLOURS, DELIVERY, PRODUCTS, STORES, money
from .shop import Line, Shop
from .views import Look, View, box
from .widgets import Widgets

TITLES = {
    "catalog": "Products",
    "product": "Details",
    "cart": "Your cart",
    "checkout": "Delivery",
    "confirmation": "Order placed",
    "account": "Your account",
    "stores": "Find a store",
}


class Pages(Widgets):
    def __init__(self, look: Look, shop: Shop, top: float, *, focus: str, caret: bool, online: bool):
        super().__init__(look)
        self.shop, self.has, self.y = shop, look.has, top
        self.focus, self.caret, self.online = focus, caret, online
        self.views: list[View] = []
        getattr(self, shop.page)()

    def _add(self, *views: View, down: float = 0) -> None:
        self.views += views
        self.y += down

    def _row(self, height: float, children: list[View], tap: Callable[[], object] | None = None) -> None:
        """A card of its own on iOS; edge to edge, with a rule below, on Android."""
        if self.ios:
            where = self.across(self.y, height - 8)
            ink = [self.card(where)]
        else:
            where = box(0, self.y, self.look.width, height)
            ink = [("fill", self.across(where.bottom - 0.5, 0.5), self.colours.line, 0)]
        self._add(View("row", where, id="row", ink=ink, children=children, tap=tap), down=height)

    def _thumbnail(self, product: str, colour: str) -> tuple[View, float, float]:
        """The picture, with where the text beside it starts and ends."""
        where = box(self.left + 8, self.y + 8, 72, 72) if self.ios else box(self.left, self.y + 10, 76, 76)
        return self.picture(product, COLOURS[colour], where, 10), where.right + 14, self.right - 14 * self.ios

    def _button(self, name: str, tap: Callable[[], object], style: str = "filled", *, enabled: bool = True) -> None:
        self._add(self.button(name, self.across(self.y, 50 if self.ios else 48), tap, style, enabled=enabled), down=58)

    def _field(self, hint: str, *, secure: bool = False) -> None:
        value, focused = self.shop.fields.get(hint.lower(), ""), self.focus == hint.lower()
        view = self.field(hint, value, self.y, focused=focused, caret=self.caret, secure=secure)
        self._add(view, down=view.box.height + 12)

    def _error(self) -> None:
        if self.shop.error:
            self._add(self.text(self.shop.error, self.left + 4, self.y + 10, 15, self.colours.danger), down=32)

    def _notice(self, icon: str, title: str, *lines: str) -> None:
        disc = box(self.middle - 48, self.y + 56, 96, 96)
        ink = [("fill", disc, self.colours.tint, 99), self.icon(icon, disc.centre, 48, self.colours.accent)]
        heading = self.text(title, self.middle, disc.bottom + 36, 24, align="centre", bold=True)
        self._add(View("image", disc, ink=ink), heading, down=224)
        for line in lines:
            self._add(self.text(line, self.middle, self.y, 16, self.colours.faint, "centre"), down=28)
        self.y += 16

    def catalog(self) -> None:
        shop, faint = self.shop, self.colours.faint
        count = self.text(f"{len(PRODUCTS) - self.has('wrong_count')} items", self.left + 2, self.y + 26, 15, faint)
        sort = self.button("Sort", box(self.right - 72, self.y + 10, 72, 32), shop.ask_for_sort, "tinted")
        order = self.text(shop.sort, sort.box.left - 10, self.y + 26, 15, faint, "right")
        self._add(View("group", box(0, self.y, self.look.width, 52), children=[count, order, sort]), down=52)
        for product in shop.listed:
            picture, x, _ = self._thumbnail(product.id, product.colours[0])
            about = "product.tent.blurb" if self.has("raw_key") and product.id == "tent" else product.description
            price = product.price + 30 * (self.has("wrong_digit") and product.id == "bottle")
            top = picture.box.centre[1]
            texts = {
                "name": self.text(product.name, x, top - 22, 17, bold=True),
                "about": self.text(f"{about[:16]}…" if self.has("ellipsis") else about, x, top, 13.5, faint),
                "price": self.text(money(price), x, top + 23, 16, self.colours.accent, bold=True),
            }
            for id, text in texts.items():
                text.id = id
            if self.ios:
                picture.ink.append(self.icon("forward", (self.right - 18, top), 15, self.colours.line))
            self._row(96, [picture, *texts.values()], partial(shop.show, product))

    def product(self) -> None:
        shop, product, colours = self.shop, self.shop.product, self.colours
        colour = COLOURS[product.colours[0] if self.has("wrong_picture") else shop.colour]
        hero = self.across(self.y + 12, 250) if self.ios else box(0, self.y, self.look.width, 244)
        self._add(self.picture(product.id, colour, hero, 18 * self.ios), down=hero.bottom - self.y + 30)
        price = self.text(money(product.price), self.right, self.y, 21, colours.accent, "right", bold=True)
        price.id = "price"
        self._add(self.text(product.name, self.left, self.y, 23, bold=True), price, down=30)
        if self.has("covered_text"):
            self._add(View("group", price.box.grown(8), ink=[("fill", price.box.grown(8), colours.page, 0)]))
        faint = colours.page if self.has("invisible_text") else colours.faint
        edge = self.right + 120 * self.has("offscreen_text")
        stock = self.text("In stock", edge, self.y, 14, colours.faint, "right")
        self._add(self.text(product.description, self.left, self.y, 15, faint), stock, down=42)
        self._add(*self.labelled("Colour", shop.colour, self.left, self.y, 16), down=18)
        lost = ("backpack", "Ocean") if self.has("missing_control") else None
        names = [name for name in product.colours if (product.id, name) != lost]
        swatches = View("group", self.across(self.y, 42), id="colours")
        for index, name in enumerate(names):
            where, choose = box(self.left + 50 * index, self.y, 42, 42), partial(setattr, shop, "colour", name)
            swatches.children.append(self.swatch(name, COLOURS[name], where, choose, chosen=name == shop.colour))
        self._add(swatches, down=56)
        quantity = self.text(str(shop.quantity), self.right - 60, self.y + 18, 18, align="centre", bold=True)
        quantity.id = "quantity"
        stepper = [
            self.text("Amount" if self.has("wrong_label") else "Quantity", self.left, self.y + 18, 16),
            self.icon_button("minus", "Fewer", box(self.right - 120, self.y, 36, 36), partial(shop.step_quantity, -1)),
            quantity,
            self.icon_button("plus", "More", box(self.right - 36, self.y, 36, 36), partial(shop.step_quantity, 1)),
        ]
        self._add(View("group", self.across(self.y, 36), children=stepper), down=54)
        self._button("Add to cart", shop.add_to_cart)

    def cart(self) -> None:
        shop = self.shop
        if not shop.saved.cart:
            self._notice("cart", "Your cart is empty", "What you add will wait here.")
            self._button("Keep shopping", partial(shop.switch_tab, "Shop"), "tinted")
            return
        self.y += 14 * self.ios
        for line in shop.saved.cart:
            self._line(line)
        self._sums({"Delivery": "Free"}, shop.cart_total)
        self._button("Checkout", shop.check_out, enabled=not self.has("disabled_button"))
        self._button("Empty cart", shop.ask_to_empty, "plain")

    def _line(self, line: Line) -> None:
        picture, x, end = self._thumbnail(line.product.id, line.colour)
        y, faint = picture.box.centre[1], self.colours.faint
        children = [
            picture,
            self.text(line.product.name, x, y - 22, 16, bold=True),
            self.text(money(line.product.price * line.quantity), end, y - 22, 15, align="right"),
            self.text(line.colour, x, y, 14, faint),
            self.text(f"Qty {line.quantity}", x, y + 22, 14, faint),
            self.button("Remove", box(end - 68, y + 6, 76, 32), partial(self.shop.remove, line), "danger"),
        ]
        self._row(96, children)

    def _sums(self, parts: dict[str, str], total: int) -> None:
        where = self.across(self.y + 6, 28 * len(parts) + 58)
        rows = [self.sum(name, value, where.top + 24 + 28 * n) for n, (name, value) in enumerate(parts.items())]
        rows.append(self.sum("Total:", money(total), where.bottom - 28, bold=True))
        self._add(View("group", where, ink=[self.card(where)] * self.ios, children=rows), down=where.height + 22)

    def checkout(self) -> None:
        shop = self.shop
        self.y += 16
        self._field("Address")
        self._field("Note")
        self._error()
        options = {name: partial(setattr, shop, "delivery", name) for name in DELIVERY}
        self._add(self.choice(dict(options), shop.delivery, self.y + 4), down=56)
        self._add(self.switch("Gift wrap", self.y, partial(shop.toggle, "gift"), on=shop.switches["gift"]), down=56)
        fee = DELIVERY[shop.delivery]
        self._sums({"Items": money(shop.subtotal), "Postage": money(fee) if fee else "Free"}, shop.total)
        self._button("Place order", partial(shop.place_order, online=self.online))

    def confirmation(self) -> None:
        number, at, total = self.shop.order
        lines = [f"Order {number}"] * (not self.has("missing_text")) + [f"Placed at {at}", f"Paid {money(total)}"]
        self._notice("tick", "Thank you", *lines)
        self._button("Keep shopping", partial(self.shop.switch_tab, "Shop"), "tinted")

    def account(self) -> None:
        shop = self.shop
        if shop.saved.email:
            self._notice("account", "Welcome back", f"Signed in as {shop.saved.email}")
            self._button("Log out", shop.sign_out, "tinted")
            return
        self._add(self.text(f"Sign in to {APP_NAME}", self.left + 2, self.y + 32, 22, bold=True), down=60)
        self._field("Email")
        self._field("Password", secure=True)
        self._error()
        remember = partial(shop.toggle, "remember")
        self._add(self.switch("Remember me", self.y, remember, on=shop.switches["remember"]), down=62)
        self._button("Log in", partial(shop.sign_in, online=self.online))

    def stores(self) -> None:
        """The map is one node with nothing in it, as a game or a map gives."""
        shop, where = self.shop, box(0, self.y, self.look.width, round(self.look.height * 0.56))
        canvas = View("canvas", where, id="map", ink=[("town", where, self.look.dark)])
        for store in STORES:
            x, y = where.left + store.at[0] * where.width, where.top + store.at[1] * where.height
            name = self.text(store.name, x, y + 32, 14, align="centre", bold=True)
            colour = COLOURS["Ember"] if store == shop.store else self.colours.accent
            plate = Box(name.box.left - 8, name.box.top - 3, name.box.right + 8, name.box.bottom + 3)
            ink = [self.icon("pin", (x, y), 44, colour), ("fill", plate, self.colours.card, 99), *name.ink]
            pin = View(
                "drawing", Box(x - 40, y - 30, x + 40, y + 46), ink=ink, tap=partial(setattr, shop, "store", store)
            )
            canvas.children.append(pin)
        self._add(canvas, down=where.height + 34)
        title, about = (f"{shop.store.name} store", shop.store.hours) if shop.store else ("Near you", "Tap a pin")
        self._add(self.text(title, self.left, self.y, 21, bold=True), down=28)
        self._add(self.text(about, self.left, self.y, 15, self.colours.faint), down=20)
