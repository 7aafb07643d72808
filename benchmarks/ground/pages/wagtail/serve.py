"""serve.py PORT FOLDER PICTURES: Wagtail's admin for a new museum, whose database and uploads are in the folder."""

import secrets
import sys
from datetime import UTC, datetime
from pathlib import Path

import django
from django.conf import settings
from django.core.files.images import ImageFile
from django.core.management import call_command

PORT, FOLDER, PICTURES = sys.argv[1:]
LONG_AGO = datetime(2020, 3, 2, 10, tzinfo=UTC)
EXHIBITIONS = ["Maps of the coast", "Clocks and bells", "The wool trade", "Lost railways"]
ROOMS = [("Long gallery", 120), ("Map room", 24), ("Crypt", 35), ("Lecture hall", 210)]
PHOTOGRAPHS = ["West ridge", "Harbour hills", "Winter pass", "Sheep walk"]
WAGTAIL = ("contrib.redirects", "sites", "users", "snippets", "documents", "images", "search", "admin")
CONTRIB = ("auth", "contenttypes", "sessions", "messages", "staticfiles")
PROCESSORS = ("template.context_processors.request", "contrib.auth.context_processors.auth")
LAYERS = ("sessions.middleware.Session", "auth.middleware.Authentication", "messages.middleware.Message")

Path(FOLDER, "museum_migrations").mkdir()
Path(FOLDER, "museum_migrations", "__init__.py").touch()
sys.path.append(FOLDER)
settings.configure(
    DEBUG=True,
    SECRET_KEY=secrets.token_hex(),
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    MEDIA_URL="/media/",
    MEDIA_ROOT=FOLDER,
    TIME_ZONE="UTC",
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],  # quick, for a throwaway account
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{FOLDER}/museum.db"}},
    INSTALLED_APPS=[
        *("museum", "taggit"),
        *(f"wagtail.{name}" for name in WAGTAIL),
        "wagtail",
        *(f"django.contrib.{name}" for name in CONTRIB),
    ],
    MIGRATION_MODULES={"museum": "museum_migrations"},  # made afresh in the folder, for this release
    MIDDLEWARE=[f"django.contrib.{name}Middleware" for name in LAYERS],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {"context_processors": [f"django.{name}" for name in PROCESSORS]},
        }
    ],
    WAGTAIL_SITE_NAME="Town museum",
    WAGTAILADMIN_BASE_URL="http://127.0.0.1",
    WAGTAIL_ENABLE_UPDATE_CHECK=False,
    WAGTAIL_ENABLE_WHATS_NEW_BANNER=False,
    WAGTAIL_GRAVATAR_PROVIDER_URL=None,
)
django.setup()


def routes():
    from django.conf.urls.static import static
    from django.urls import include, path

    return [
        *static("/media/", document_root=FOLDER),
        path("site/", include("wagtail.urls")),
        path("", include("wagtail.admin.urls")),
    ]


def stock():
    from django.contrib.auth.models import User
    from museum.models import Exhibition, Room
    from wagtail.contrib.redirects.models import Redirect
    from wagtail.images.models import Image
    from wagtail.models import ModelLogEntry, Page, PageLogEntry

    User.objects.create_superuser("curator", "curator@example.com", "glass cases")
    Page.objects.filter(depth=2).update(title="Town museum", draft_title="Town museum")
    home = Page.objects.get(depth=2)
    for number, title in enumerate(EXHIBITIONS):
        home.add_child(instance=Exhibition(title=title, summary="Until the autumn", live=number != 2))
    Room.objects.bulk_create(Room(name=name, seats=seats) for name, seats in ROOMS)
    for number, title in enumerate(PHOTOGRAPHS):
        with Path(PICTURES, f"{number}.jpg").open("rb") as file:
            Image.objects.create(title=title, file=ImageFile(file, f"{number}.jpg")).get_rendition("max-165x165")
    for old, new in (("/shop", "/gifts"), ("/times", "/visit")):
        Redirect.objects.create(old_path=old, redirect_link=new)
    for log in (PageLogEntry, ModelLogEntry):
        log.objects.update(timestamp=LONG_AGO)


urlpatterns = routes()
call_command("makemigrations", "museum", verbosity=0)
call_command("migrate", verbosity=0)
stock()
call_command("runserver", f"127.0.0.1:{PORT}", use_reloader=False)
