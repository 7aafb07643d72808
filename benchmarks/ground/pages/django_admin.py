"""Django's admin over one app's models. A `serve.py PORT FOLDER PICTURES` calls it, in the app's own environment."""

import secrets
import sys

import django
from django.conf import settings
from django.core.management import call_command

CONTRIB = ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]

urlpatterns = []


def serve(app, stock, *, skins=(), signed_in=False, **more):
    """`stock` fills the new database and makes its one user. `more` are further settings."""
    port, folder, pictures = sys.argv[1:]
    settings.configure(
        DEBUG=True,
        SECRET_KEY=secrets.token_hex(),
        ROOT_URLCONF=__name__,
        STATIC_URL="/static/",
        DEFAULT_AUTO_FIELD="django.db.models.AutoField",
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/{app}.db"}},
        INSTALLED_APPS=[*skins, *(f"django.contrib.{name}" for name in CONTRIB), app],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            *([f"{__name__}.as_the_user"] if signed_in else []),
            "django.contrib.messages.middleware.MessageMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": PROCESSORS},
            }
        ],
        **more,
    )
    django.setup()
    urlpatterns.extend(routes(pictures))
    call_command("migrate", run_syncdb=True, verbosity=0)
    stock()
    call_command("runserver", f"127.0.0.1:{port}", use_reloader=False)


def routes(pictures):
    from django.conf.urls.static import static
    from django.contrib import admin
    from django.urls import path

    return [*static("/pictures/", document_root=pictures), path("", admin.site.urls)]


def as_the_user(respond):
    from django.contrib.auth.models import User

    user = User.objects.get()

    def middleware(request):
        request.user = user
        return respond(request)

    return middleware
