"""The shop's data as a read-only JSON API. It tells the truth whatever defects the screens have."""

from typing import Any

from .catalog import PRODUCTS, STORES, Product
from .handset import Handset


def _product(product: Product) -> dict[str, Any]:
    return product._asdict() | {"price": product.price / 100, "colours": list(product.colours), "in_stock": True}


def answer(path: list[str], phone: Handset) -> Any:
    """What is at /api/`path`, or None. The cart and the account are this phone's."""
    match path:
        case ["health"]:
            return {"status": "ok"}
        case ["products"]:
            return {"count": len(PRODUCTS), "products": [_product(product) for product in PRODUCTS.values()]}
        case ["products", id] if id in PRODUCTS:
            return _product(PRODUCTS[id])
        case ["stores"]:
            return {"stores": [{"name": store.name, "hours": store.hours} for store in STORES]}
        case ["account"]:
            return {"signed_in": bool(phone.saved.email), "email": phone.saved.email}
        case ["cart"]:
            lines = [line for line in phone.saved.cart if not line.removed]
            items = [
                {"id": p.id, "name": p.name, "price": p.price / 100, "colour": line.colour, "quantity": line.quantity}
                for line in lines
                if (p := line.product)
            ]
            total = sum(line.product.price * line.quantity for line in lines)
            return {"items": items, "count": sum(line.quantity for line in lines), "total": total / 100}
    return None
