"""The demo's defects on both phones at once. The sides agree, so only the cases' expectations can catch them."""

from phones import PATIENT, QUICK, TOUR_OF, TOURS, case, run

from twinrun.demo.faults import DEFECTS, VARIATIONS
from twinrun.demo.phones import running

from .demo_phones import SIDES, SLOW, empty_folder
from .tally import of_document

# What a careful tester would expect after each step of a tour.
EXPECTED = {
    "catalog": [
        '"Your cart is empty" is shown',
        '"10 items" is shown and "$14.50" is shown and "Camp Mug" is shown once and "Hiking Boots" is shown'
        ' and "Sleeps two, up in minutes" is shown',
    ],
    "sort": ['"Featured", "Name" and "Lowest price" are shown', '"$9.99", "$18.00" and "$149.00" are in that order'],
    "jacket": ['"Rain Jacket" is shown and "$79.00" is shown and "Colour: Sand" is shown'],
    "product": [
        '"$29.99", "In stock", "Light, with room for a day" and "Ocean" are shown and "1" next to "Quantity" is shown',
        '"Colour: Ember" is shown',
    ],
    "add": [
        '"Camp Mug" is shown',
        '"Colour: Moss" is shown',
        '"2" next to "Quantity" is shown',
        '"Added to cart" is shown',
        '"Moss" is shown and "Qty 2" is shown and "Total: $19.98" is shown',
    ],
    "remove": [
        '"Total: $473.73" is shown',
        '"Hiking Boots" is not shown and "Trail Backpack" is shown and "Total: $378.73" is shown'
        ' and "9" next to "Cart" is shown',
    ],
    "empty": ['"Checkout" is enabled', '"Empty your cart?" is shown', '"Your cart is empty" is shown'],
    "restart": ['"Camp Mug" is shown', '"Products" is shown', '"Camp Mug" is shown and "Total: $9.99" is shown'],
    "sign_in": [
        '"Remember me" is not checked',
        '"Email" has the value "hiker@example.com"',
        '"Wrong password" is not shown',
        '"Wrong password" is shown and "Email" has the value "hiker@example.com"',
    ],
    "order": [
        '"Total: $9.99" is shown',
        '"Place order" is shown',
        '"Total: $17.49" is shown',
        '"Gift wrap" is checked and "Total: $20.49" is shown',
        '"Address" has the value "1 Pier Road"',
        '"Paid $20.49" is shown and "FW" is shown and "1" next to "Cart" is not shown',
    ],
}


def checked(tour):
    return [f"{do} => {expect}" for do, expect in zip(TOURS[tour], EXPECTED[tour], strict=True)]


def with_defect(name):
    with empty_folder(), running(defects={side: {name} for side in SIDES}) as phones:
        document = run(phones, *checked(TOUR_OF[name])).json
    return of_document(name, True, "both sides", document)


def with_variation(name):
    with empty_folder(), running(variations={side: {name} for side in SIDES}) as phones:
        for tour in TOURS:
            case(*checked(tour), name=tour)
        document = run(phones, timing=PATIENT if name in SLOW else QUICK).json
    return of_document(name, False, "both sides", document)


def trials():
    yield from (with_defect(name) for name in DEFECTS if DEFECTS[name].seen_in != "pixels")  # no phrase names a picture
    yield from map(with_variation, VARIATIONS)
