from django.db import models


class Author(models.Model):
    name = models.CharField(max_length=80)
    born = models.PositiveIntegerField(help_text="The year, in 4 digits.")
    featured = models.BooleanField(default=False)

    def __str__(self):
        return self.name


class Book(models.Model):
    title = models.CharField(max_length=80)
    author = models.ForeignKey(Author, models.CASCADE)
    price = models.DecimalField(max_digits=6, decimal_places=2)
    available = models.BooleanField(default=True)

    def __str__(self):
        return self.title


class Loan(models.Model):
    book = models.ForeignKey(Book, models.CASCADE)
    card = models.CharField(max_length=8)
    state = models.CharField(max_length=4, choices=[("out", "On loan"), ("late", "Overdue"), ("back", "Returned")])
    fine = models.DecimalField(max_digits=5, decimal_places=2)

    def __str__(self):
        return f"Loan {self.pk}"
