from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.db.models import TextField
from django.forms import Textarea
from django.utils.html import format_html

from .models import Loaf, Mill, Order

admin.site.unregister([Group, User])


class Kept(admin.ModelAdmin):
    def has_delete_permission(self, request, obj=None):
        return False


@admin.register(Loaf)
class Loaves(Kept):
    list_display, search_fields, ordering, list_per_page = ["name", "price", "vegan"], ["name"], ["id"], 3
    fieldsets = [("Counter", {"fields": ["name", "price", "vegan"]}), ("Recipe", {"fields": ["method"]})]
    formfield_overrides = {TextField: {"widget": Textarea({"rows": 4, "style": "max-width: 100%"})}}
    actions = ["mark_as_vegan"]

    def mark_as_vegan(self, request, loaves):
        loaves.update(vegan=True)


@admin.register(Order)
class Orders(admin.ModelAdmin):
    list_display, search_fields, ordering, actions = ["customer", "quantity", "paid"], ["customer"], ["id"], None


@admin.register(Mill)
class Mills(Kept):
    list_display, ordering, actions = ["name", "photo", "sacks"], ["id"], None

    def photo(self, mill):
        return format_html('<img src="/pictures/{}.jpg" width="66" height="44" alt="">', mill.id * 5)
