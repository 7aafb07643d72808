"""serve.py PORT FOLDER PICTURES: Jazzmin for a bakery, with its baker signed in."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from django_admin import serve

LOAVES = [
    ("Farmhouse", "3.20", False),
    ("Dark rye", "4.10", True),
    ("Poppy seed", "3.75", True),
    ("Milk roll", "2.40", False),
    ("Five seed", "4.35", True),
]
ORDERS = [("Corner cafe", 1, 12, True), ("Ferry kiosk", 2, 30, False), ("Hill school", 4, 85, True)]
MILLS = [("Weir Mill", "Aldwick", 14), ("Stone Ground", "Netherby", 6), ("Tide Mill", "Eastquay", 9)]
ICONS = {"bakery.loaf": "fas fa-bread-slice", "bakery.order": "fas fa-receipt", "bakery.mill": "fas fa-fan"}


def stock():
    from bakery.models import Loaf, Mill, Order
    from django.contrib.auth.models import User

    Loaf.objects.bulk_create(Loaf(name=name, price=price, vegan=vegan) for name, price, vegan in LOAVES)
    Order.objects.bulk_create(Order(customer=who, loaf_id=of, quantity=n, paid=paid) for who, of, n, paid in ORDERS)
    Mill.objects.bulk_create(Mill(name=name, town=town, sacks=sacks) for name, town, sacks in MILLS)
    User.objects.create_superuser("baker")


LOOK = {"site_brand": "Bakery", "icons": ICONS, "custom_css": "bakery.css", "use_google_fonts_cdn": False}
serve("bakery", stock, skins=["jazzmin"], signed_in=True, JAZZMIN_SETTINGS=LOOK)
