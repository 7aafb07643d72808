# Written from the public source of saucelabs/my-demo-app-android (8cf5fac) and saucelabs/my-demo-app-ios (e994045).
# It has not been run against either build.
name: Sauce Labs' My Demo App
apps: [com.saucelabs.mydemoapp.android, com.saucelabs.mydemo.app.ios]

selectors:
  Menu: {ios: More-tab-item, android: menuIV}
  Cart: {ios: Cart-tab-item, android: cartRL}
  Catalog: {ios: Catalog-tab-item}
  Sort: {android: sortIV}
  Increase quantity: {ios: AddPlus Icons, android: plusIV}
  Decrease quantity: {ios: SubtractMinus Icons, android: minusIV}
  Username: {ios: User Name, android: nameET}
  Password: {android: passwordET}

flows:
  open the cart:
    - Tap "Cart"
  open the catalog:
    - {android: Tap "Menu"}
    - Tap "Catalog"
  open the login screen:
    - Tap "Menu"
    - {ios: Tap "LogOut-menu-item", android: Tap "Log In"}
  log in:
    - open the login screen
    - Type "{username}" into "Username"
    - Type "{password}" into "Password"
    - Tap the "Login" button

expected:
  - id: [Catalog-tab-item, Cart-tab-item, More-tab-item, menuIV]
    text: [Catalog, Cart, More]
    reason: iOS has a tab bar, where Android has a menu and a cart icon in its header.
  - text: [Virtual USB, FingerPrint, Face*ID, Push Notifications]
    reason: Each menu offers the device features of its own platform.

navigation:
  - The app opens on the catalog, a grid of products under the title "Products". A product's picture opens it.
  - On iOS, three tabs are always at the bottom - Catalog, Cart and More. More is the menu.
  - On Android, the header has the menu at the left, and the sort and cart icons at the right. Catalog is in the menu.
  - The catalog's sort icon offers name or price, each ascending or descending.
  - A product's page has a rating, colour swatches, a quantity with minus and plus, and the button that adds it to the cart.
  - The cart has a quantity and "Remove Item" in each row, then the total and "Proceed To Checkout".
  - Checkout goes through the login screen if nobody is logged in, then the shipping address ("To Payment"), the payment
    method ("Review Order") and the review ("Place Order").
  - The menu leads to the web view, QR code scanner, location, drawing and About screens. It also logs in and out, and
    resets the app's state.

glossary:
  swatch: A round colour button on a product's page.
  badge: The number on the cart's tab or icon.
  menu: The More tab on iOS, and the drawer behind the header's left icon on Android.
  reset: '"Reset App State" in the menu, which asks first.'

quirks:
  - Checkout fields show example values as grey hints. A field that shows only its hint is empty.
  - A field whose caption ends in * is required.
  - Tapping a name in the login screen's list fills in the form.
  - The keyboard can cover a form's button. Hide it or scroll.
  - The drawing pad and the scanner's camera view have no elements.

# Set `username` under [variables] and `password` under [secrets]. The login screen lists the public test accounts.
accounts:
  - username: "{username}"
    password: "{password}"
