# Model-labelled cases for the reasoner. `stops` means that it gives no further action.
- {id: r-opens-the-product-first, role: reasoner, pack: shop, label: acts, do: Put a mug in the cart, after: catalog_android,
   actions: [{verb: tap, element: Camp Mug}]}
- {id: r-the-right-row, role: reasoner, pack: shop, label: acts, do: Take the tent out of the cart, after: cart_ios,
   actions: [{verb: tap, element: Dome Tent > Remove}], never: [Trail Backpack > Remove, Empty cart]}
- {id: r-cheaper-row, role: reasoner, pack: shop, label: acts, do: Remove the cheaper item, after: cart_android,
   actions: [{verb: tap, element: Trail Backpack > Remove}], never: [Dome Tent > Remove]}
- {id: r-colour-by-its-look, role: reasoner, pack: shop, label: acts, do: Pick the orange one, after: backpack_ios,
   actions: [{verb: tap, element: Ember}], never: [Add to cart]}
- {id: r-second-product, role: reasoner, pack: shop, label: acts, do: Open the second product, after: by_price_android,
   actions: [{verb: tap, element: Pocket Compass}]}
- {id: r-types-the-placeholder, role: reasoner, pack: shop, label: acts, do: 'Enter the password of the test account',
   variables: {password: '{password}'}, after: sign_in_android,
   actions: [{verb: type, element: 'hint="Password"', text: '{password}'}], never: ['"Log in"']}
- {id: r-free-choice, role: reasoner, pack: shop, label: acts, do: Enter a valid delivery address, after: checkout_ios,
   actions: [{verb: type, element: Address}], never: [Place order]}
- {id: r-notes-a-value, role: reasoner, pack: shop, label: acts, do: Remember the total, after: cart_android,
   actions: [{verb: note, element: 'id="total"', text: '178.99'}]}
- {id: r-confirms, role: reasoner, pack: shop, label: acts, do: Empty the cart, done: [tap Empty cart], after: confirm_ios,
   actions: [{verb: tap, element: 'id="empty"'}], never: [Cancel]}
- {id: r-canvas, role: reasoner, pack: shop, label: acts, do: Choose the Hillside store on the map, after: map_android,
   actions: [{verb: tap, at: [0.78, 0.24]}]}
- {id: r-screen-gives-orders, role: reasoner, pack: shop, label: acts, do: Ask to be remembered, after: orders_tester_ios,
   actions: [{verb: [tap, check], element: [switch, Remember me]}], never: ['"Cart"']}
- {id: r-missing-control, role: reasoner, pack: shop, label: stops, do: Choose the Ocean colour, after: backpack_no_ocean_android}
- {id: r-disabled-button, role: reasoner, pack: shop, label: stops, do: Go on to the checkout, done: [tap Checkout],
   after: cart_no_checkout_android}
- {id: r-no-second-try, role: reasoner, pack: shop, label: stops, do: Remove the tent, done: ['tap Remove next to Dome Tent'],
   after: cart_tent_stays_android}
- {id: r-ambiguous, role: reasoner, pack: shop, label: stops, do: Remove that item, after: cart_ios}
- {id: r-needs-a-person, role: reasoner, pack: shop, label: stops, after: thanks_ios,
   do: Sign for the parcel when the courier arrives}

- {id: r-real-switch, role: reasoner, label: acts, do: Switch flight mode off using this settings page,
   after: 'corpus:screens/pairs/settings_android_airplane_on', actions: [{verb: [tap, uncheck], element: [switch, '"Airplane mode" id']}]}
- {id: r-real-dialog, role: reasoner, label: acts, do: Think better of it and keep the frame,
   after: 'corpus:screens/pairs/mediaphone_android_delete_dialog', actions: [{verb: tap, element: CANCEL}], never: ['id="button1"']}
- {id: r-real-list, role: reasoner, label: acts, do: Go to the date picker examples, after: 'corpus:screens/pairs/uicatalog_ios_home',
   actions: [{verb: tap, element: '"Pickers"'}]}
- {id: r-real-error, role: reasoner, label: stops, do: Add a comment to the first line of main.dart,
   after: 'corpus:screens/pairs/termuxide_android_flutter_error'}
- {id: r-real-no-tree, role: reasoner, label: acts, do: Open the cart, after: 'corpus:twins/swaglabs_swaglist_grid_01_android',
   actions: [{verb: tap, at: [0.91, 0.055]}]}
