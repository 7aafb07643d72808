"""serve.py PORT FOLDER PICTURES: Unfold for a campsite, with its warden signed in."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from django_admin import serve

PITCHES = [("Brook End", 26, True), ("Oak Shade", 22, False), ("High Field", 18, False), ("Old Orchard", 29, True)]
STAYS = [("Rowing club", 1, 3, "due"), ("Bird watchers", 2, 5, "here"), ("Village choir", 3, 2, "left")]
EXTRAS = [("Firewood", 7, 40), ("Lantern hire", 4, 12), ("Breakfast box", 11, 25)]


def stock():
    from camp.models import Extra, Pitch, Stay
    from django.contrib.auth.models import User

    Pitch.objects.bulk_create(Pitch(name=name, price=price, hookup=hookup) for name, price, hookup in PITCHES)
    Stay.objects.bulk_create(Stay(party=who, pitch_id=at, nights=long, state=state) for who, at, long, state in STAYS)
    Extra.objects.bulk_create(Extra(name=name, price=price, stock=left) for name, price, left in EXTRAS)
    User.objects.create_superuser("warden")


LOOK = {"SITE_TITLE": "Campsite", "SITE_HEADER": "Campsite", "SITE_SYMBOL": "camping", "SHOW_HISTORY": False}
serve("camp", stock, skins=["unfold"], signed_in=True, UNFOLD=LOOK)
