from django.db import models


class Loaf(models.Model):
    name = models.CharField(max_length=40)
    price = models.CharField(max_length=6, help_text="Pounds, over the counter.")
    vegan = models.BooleanField(default=False)
    method = models.TextField(blank=True, default="Knead for ten minutes.")

    class Meta:
        verbose_name_plural = "loaves"

    def __str__(self):
        return self.name


class Order(models.Model):
    customer = models.CharField(max_length=40)
    loaf = models.ForeignKey(Loaf, models.CASCADE)
    quantity = models.IntegerField()
    paid = models.BooleanField(default=False)

    def __str__(self):
        return self.customer


class Mill(models.Model):
    name = models.CharField(max_length=40)
    town = models.CharField(max_length=40)
    sacks = models.IntegerField(help_text="How many come each week.")

    def __str__(self):
        return self.name
