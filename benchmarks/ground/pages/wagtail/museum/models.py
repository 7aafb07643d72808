from django.db import models
from wagtail.models import Page
from wagtail.snippets.models import register_snippet


class Exhibition(Page):
    summary = models.CharField(max_length=80, help_text="One line for the poster.")
    free = models.BooleanField("Free entry", default=False)
    content_panels = (*Page.content_panels, "summary", "free")


@register_snippet
class Room(models.Model):
    name = models.CharField(max_length=40)
    seats = models.PositiveIntegerField()
    step_free = models.BooleanField(default=True)

    def __str__(self):
        return self.name
