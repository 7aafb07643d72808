"""The original: the price of an order line, in cents."""

import json
import sys


def price(order):
    subtotal = order["cents"] * order["quantity"]
    discount = round(subtotal * order["percent_off"] / 100)
    return {"subtotal": subtotal, "discount": discount, "free_shipping": subtotal >= 5000}


for line in sys.stdin:
    print(json.dumps(price(json.loads(line))))
