name: Fernway, the demo shop
apps: [com.example.shop]

flows:
  sign in:
    - Tap "Account"
    - Type "hiker@example.com" into "Email"
    - Type "{password}" into "Password"
    - Tap "Log in"
  add the backpack:
    - Open the link "shop://product/backpack"
    - Tap "Add to cart"

expected:
  - id: "*close_menu*"
    reason: An iOS action sheet has a Cancel button, where Android has its Back gesture.

dynamic:
  order number: FW-\d{5}

navigation:
  - Four tabs are always at the bottom, unless the keyboard covers them - Shop, Stores, Cart and Account.
  - Shop lists the products. "Sort" opens a menu, and a row opens its product.
  - A product has colour swatches, a quantity with "Fewer" and "More", and "Add to cart".
  - Cart has a "Remove" button in each row, then the total, "Checkout" and "Empty cart", which asks first.
  - Checkout needs an address and no account. "Place order" leads to the confirmation.
  - Stores is a map. Tapping a pin shows that store's name and hours below it.
  - Links are shop://product/ID, shop://cart?add=ID,ID, shop://stores and shop://account.

glossary:
  swatch: A round colour button on a product, named after its colour.
  badge: The number on the Cart tab. It counts every unit in the cart.
  backpack: The Trail Backpack. Other products go by the last word of their names too.

quirks:
  - The map is a drawing, so its pins are not elements.
  - '"Added to cart" shows for about three seconds.'
  - Delivery is a segmented control on iOS and radio buttons on Android.
  - Each phone writes the time in its own format, and each order has its own number.

accounts:
  - email: hiker@example.com
    password: "{password}"
