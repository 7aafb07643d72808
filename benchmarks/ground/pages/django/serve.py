"""serve.py PORT FOLDER PICTURES: the admin of a new library, whose database is in the folder."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from django_admin import serve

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


def stock():
    from django.contrib.auth.models import Group, User
    from library.models import Author, Book, Loan

    User.objects.create_superuser("keeper", password="open shelves")
    Group.objects.bulk_create(Group(name=name) for name in ("Front desk", "Volunteers", "Cataloguers"))
    Author.objects.bulk_create(Author(name=name, born=born, featured=born != 1819) for name, born in AUTHORS)
    Book.objects.bulk_create(Book(title=title, author_id=author, price=price) for title, author, price in BOOKS)
    Loan.objects.bulk_create(Loan(book_id=book, card=card, state=state, fine=fine) for book, card, state, fine in LOANS)


serve(
    "library",
    stock,
    TIME_ZONE="UTC",
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],  # quick, for a throwaway account
)
