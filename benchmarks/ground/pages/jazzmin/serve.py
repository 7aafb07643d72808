"""serve.py PORT FOLDER PICTURES: Jazzmin for a bakery, with its baker signed in."""

import secrets
import sys

import django
from django.conf import settings
from django.core.management import call_command

PORT, FOLDER, PICTURES = sys.argv[1:]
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
CONTRIB = ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]

settings.configure(
    DEBUG=True,
    SECRET_KEY=secrets.token_hex(),
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{FOLDER}/bakery.db"}},
    INSTALLED_APPS=["jazzmin", *(f"django.contrib.{name}" for name in CONTRIB), "bakery"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        f"{__name__}.as_baker",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {"context_processors": PROCESSORS},
        }
    ],
    JAZZMIN_SETTINGS={
        "site_brand": "Bakery",
        "icons": ICONS,
        "custom_css": "bakery.css",
        "use_google_fonts_cdn": False,
    },
)
django.setup()


def as_baker(respond):
    def middleware(request):
        request.user = BAKER
        return respond(request)

    return middleware


def routes():
    from django.conf.urls.static import static
    from django.contrib import admin
    from django.urls import path

    return [*static("/pictures/", document_root=PICTURES), path("", admin.site.urls)]


def stock():
    from bakery.models import Loaf, Mill, Order
    from django.contrib.auth.models import User

    Loaf.objects.bulk_create(Loaf(name=name, price=price, vegan=vegan) for name, price, vegan in LOAVES)
    Order.objects.bulk_create(Order(customer=who, loaf_id=of, quantity=n, paid=paid) for who, of, n, paid in ORDERS)
    Mill.objects.bulk_create(Mill(name=name, town=town, sacks=sacks) for name, town, sacks in MILLS)
    return User.objects.create_superuser("baker")


urlpatterns = routes()
call_command("migrate", run_syncdb=True, verbosity=0)
BAKER = stock()
call_command("runserver", f"127.0.0.1:{PORT}", use_reloader=False)
