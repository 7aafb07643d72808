"""serve.py PORT FOLDER PICTURES: Unfold for a campsite, with its warden signed in."""

import secrets
import sys

import django
from django.conf import settings
from django.core.management import call_command

PORT, FOLDER, PICTURES = sys.argv[1:]
PITCHES = [("Brook End", 26, True), ("Oak Shade", 22, False), ("High Field", 18, False), ("Old Orchard", 29, True)]
STAYS = [("Rowing club", 1, 3, "due"), ("Bird watchers", 2, 5, "here"), ("Village choir", 3, 2, "left")]
EXTRAS = [("Firewood", 7, 40), ("Lantern hire", 4, 12), ("Breakfast box", 11, 25)]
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
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{FOLDER}/camp.db"}},
    INSTALLED_APPS=["unfold", *(f"django.contrib.{name}" for name in CONTRIB), "camp"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        f"{__name__}.as_warden",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {"context_processors": PROCESSORS},
        }
    ],
    UNFOLD={"SITE_TITLE": "Campsite", "SITE_HEADER": "Campsite", "SITE_SYMBOL": "camping", "SHOW_HISTORY": False},
)
django.setup()


def as_warden(respond):
    def middleware(request):
        request.user = WARDEN
        return respond(request)

    return middleware


def routes():
    from django.conf.urls.static import static
    from django.contrib import admin
    from django.urls import path

    return [*static("/pictures/", document_root=PICTURES), path("", admin.site.urls)]


def stock():
    from camp.models import Extra, Pitch, Stay
    from django.contrib.auth.models import User

    Pitch.objects.bulk_create(Pitch(name=name, price=price, hookup=hookup) for name, price, hookup in PITCHES)
    Stay.objects.bulk_create(Stay(party=who, pitch_id=at, nights=long, state=state) for who, at, long, state in STAYS)
    Extra.objects.bulk_create(Extra(name=name, price=price, stock=left) for name, price, left in EXTRAS)
    return User.objects.create_superuser("warden")


urlpatterns = routes()
call_command("migrate", run_syncdb=True, verbosity=0)
WARDEN = stock()
call_command("runserver", f"127.0.0.1:{PORT}", use_reloader=False)
