from django.db import models


class Pitch(models.Model):
    name = models.CharField(max_length=40)
    price = models.IntegerField(help_text="Pounds for one night.")
    hookup = models.BooleanField(default=False)
    directions = models.TextField(blank=True, default="Follow the gravel track.")

    class Meta:
        verbose_name_plural = "pitches"

    def __str__(self):
        return self.name


class Stay(models.Model):
    party = models.CharField(max_length=40)
    pitch = models.ForeignKey(Pitch, models.CASCADE)
    nights = models.IntegerField()
    state = models.CharField(max_length=8, choices={"due": "Expected", "here": "Arrived", "left": "Departed"})

    def __str__(self):
        return self.party


class Extra(models.Model):
    name = models.CharField(max_length=40)
    price = models.IntegerField()
    stock = models.IntegerField(help_text="How many are in the shed.")

    def __str__(self):
        return self.name
