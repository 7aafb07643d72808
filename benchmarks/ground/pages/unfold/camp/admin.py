from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.utils.html import format_html
from unfold.admin import ModelAdmin
from unfold.decorators import display

from .models import Extra, Pitch, Stay

admin.site.unregister([Group, User])


@admin.register(Pitch)
class Pitches(ModelAdmin):
    list_display, search_fields, ordering, list_per_page = ["name", "view", "hookup"], ["name"], ["id"], 2
    fieldsets = [
        ("Basics", {"classes": ["tab"], "fields": ["name", "price", "hookup"]}),
        ("Access", {"classes": ["tab"], "fields": ["directions"]}),
    ]

    def view(self, pitch):
        return format_html('<img src="/pictures/{}.jpg" style="width: 66px; height: 44px" alt="">', pitch.id * 3)


@admin.register(Stay)
class Stays(ModelAdmin):
    list_display, list_filter, ordering = ["party", "nights", "status"], ["state"], ["id"]

    @display(label={"Expected": "warning", "Arrived": "success", "Departed": "info"})
    def status(self, stay):
        return stay.get_state_display()


@admin.register(Extra)
class Extras(ModelAdmin):
    list_display, search_fields, ordering = ["name", "stock"], ["name"], ["id"]
