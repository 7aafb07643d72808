from django.contrib import admin
from django.utils.html import format_html

from .models import Author, Book, Loan

admin.site.site_header = "Town library"


@admin.register(Author)
class AuthorAdmin(admin.ModelAdmin):
    list_display = ("name", "born", "featured")
    ordering = ("name",)


@admin.register(Book)
class BookAdmin(admin.ModelAdmin):
    list_display = ("title", "cover", "price")
    readonly_fields = ("cover",)
    search_fields = ("title",)
    ordering = ("title",)

    def cover(self, book):
        return format_html('<img alt="" width="64" height="42" src="/pictures/{}.jpg">', book.pk or 0)


@admin.register(Loan)
class LoanAdmin(admin.ModelAdmin):
    list_display = ("card", "state", "fine")
    list_filter = ("state",)
    radio_fields = {"state": admin.VERTICAL}
