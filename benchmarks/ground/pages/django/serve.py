"""serve.py PORT FOLDER PICTURES: the admin of a new library, whose database is in the folder."""

import secrets
import sys

import django
from django.conf import settings
from django.core.management import call_command

PORT, FOLDER, PICTURES = sys.argv[1:]
AUTHORS = [("Jane Austen", 1775), ("George Eliot", 1819), ("Herman Melville", 1819), ("H. G. Wells", 1866)]
BOOKS = [
    ("Emma", 1, "7.99"),
    ("Persuasion", 1, "6.50"),
    ("Middlemarch", 2, "12.25"),
    ("The Mill on the Floss", 2, "9.40"),
    ("Moby-Dick", 3, "11.00"),
    ("The Time Machine", 4, "4.75"),
]
LOANS = [(1, "C-2041", "out", "0"), (3, "C-1187", "late", "2.40"), (5, "C-3305", "back", "0.60")]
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
    TIME_ZONE="UTC",
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],  # quick, for a throwaway account
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{FOLDER}/library.db"}},
    INSTALLED_APPS=[*(f"django.contrib.{name}" for name in CONTRIB), "library"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {"context_processors": PROCESSORS},
        }
    ],
)
django.setup()


def routes():
    from django.conf.urls.static import static
    from django.contrib import admin
    from django.urls import path

    return [*static("/pictures/", document_root=PICTURES), path("", admin.site.urls)]


def stock():
    from django.contrib.auth.models import Group, User
    from library.models import Author, Book, Loan

    User.objects.create_superuser("keeper", password="open shelves")
    Group.objects.bulk_create(Group(name=name) for name in ("Front desk", "Volunteers", "Cataloguers"))
    Author.objects.bulk_create(Author(name=name, born=born, featured=born != 1819) for name, born in AUTHORS)
    Book.objects.bulk_create(Book(title=title, author_id=author, price=price) for title, author, price in BOOKS)
    Loan.objects.bulk_create(Loan(book_id=book, card=card, state=state, fine=fine) for book, card, state, fine in LOANS)


urlpatterns = routes()
call_command("migrate", run_syncdb=True, verbosity=0)
stock()
call_command("runserver", f"127.0.0.1:{PORT}", use_reloader=False)
