"""What the shop sells. Prices are in cents."""

from typing import NamedTuple

APP_ID = "com.example.shop"
APP_NAME = "Fernway"


class Product(NamedTuple):
    id: str
    name: str
    price: int
    description: str
    colours: tuple[str, ...]


COLOURS = {"Moss": "#3f7d58", "Ember": "#e0653a", "Ocean": "#2f74b5", "Sand": "#dba63f", "Slate": "#566274"}
PRODUCTS = {
    product.id: product
    for product in (
        Product("backpack", "Trail Backpack", 2999, "Light, with room for a day", ("Moss", "Ember", "Ocean", "Slate")),
        Product("mug", "Camp Mug", 999, "Enamel that takes a knock", ("Ember", "Ocean", "Moss")),
        Product("bottle", "Steel Bottle", 1450, "Cold from dawn to dusk", ("Ocean", "Slate", "Sand")),
        Product("jacket", "Rain Jacket", 7900, "Packs into its own pocket", ("Sand", "Ocean", "Ember")),
        Product("tent", "Dome Tent", 14900, "Sleeps two, up in minutes", ("Ember", "Moss", "Ocean")),
        Product("beanie", "Wool Beanie", 1800, "Soft merino, double cuff", ("Moss", "Sand", "Ocean")),
        Product("lantern", "Storm Lantern", 2400, "Warm light for a week", ("Slate", "Ember", "Ocean")),
        Product("compass", "Pocket Compass", 1225, "Brass case, steady needle", ("Sand", "Slate", "Ocean")),
        Product("stove", "Gas Stove", 4200, "Boils a litre in no time", ("Ocean", "Ember", "Slate")),
        Product("boots", "Hiking Boots", 9500, "Dry feet on wet rock", ("Ember", "Slate", "Ocean")),
    )
}
SORTS = ("Featured", "Name", "Lowest price", "Highest price")
DELIVERY = {"Standard": 0, "Express": 750}
GIFT_WRAP = 300


class Store(NamedTuple):
    name: str
    hours: str
    at: tuple[float, float]  # on the map, as shares of its width and height


STORES = (
    Store("Harbour", "Open every day", (0.27, 0.68)),
    Store("Old Town", "Closed on Sundays", (0.52, 0.42)),
    Store("Hillside", "Open at weekends", (0.78, 0.22)),
)


def money(cents: int) -> str:
    return f"${cents / 100:,.2f}"
