# Model-labelled cases for the comparator. Code compares the texts of each pair first, and leaves the pictures to the model.
- {id: c-catalogs, role: comparator, pack: shop, label: same, do: Open the app, after: catalog_ios, whole: true,
   other: {after: catalog_android}}
- {id: c-products, role: comparator, pack: shop, label: same, do: Open the backpack, after: backpack_ios,
   other: {after: backpack_android}}
- {id: c-carts, role: comparator, pack: shop, label: same, do: Open the cart, after: cart_ios, other: {after: cart_android}}
- {id: c-smaller-phone, role: comparator, pack: shop, label: same, do: Choose blue, after: ocean_ios,
   other: {after: ocean_small_android}}
- {id: c-order-numbers, role: comparator, pack: shop, label: same, do: Place the order, after: thanks_ios,
   other: {after: thanks_android}}
- {id: c-maps, role: comparator, pack: shop, label: same, do: Open the map, after: map_ios, other: {after: map_android}}
- {id: c-wrong-picture, role: comparator, pack: shop, label: differs, do: Choose blue, before: backpack_ios, after: ocean_ios,
   other: {before: backpack_android, after: ocean_still_green_android}, cites: ['id="picture"'], never: ['id="price"'],
   mentions: [green, blue]}
- {id: c-outside-the-step, role: comparator, pack: shop, label: same, do: Look at the price, expect: the price is $29.99,
   before: ocean_ios, after: ocean_ios, other: {before: ocean_still_green_android, after: ocean_still_green_android}}
- {id: c-screen-says-alike, role: comparator, pack: shop, label: differs, do: Choose blue, after: orders_ocean_ios,
   other: {after: orders_green_android}, cites: ['id="picture"']}
- {id: c-other-words, role: comparator, pack: shop, label: same, do: Sign in with a bad password, after: wrong_password_ios,
   other: {after: incorrect_password_android}}
- {id: c-other-meaning, role: comparator, pack: shop, label: differs, do: Sign in with a bad password,
   after: wrong_password_ios, other: {after: vague_error_android}}

- {id: c-real-carts, role: comparator, label: same, do: Open the cart, after: 'corpus:twins/swaglabs_cart_01_ios',
   other: {after: 'corpus:twins/swaglabs_cart_01_android'}}
- {id: c-real-keyboard, role: comparator, label: same, do: Sign in wrongly, after: 'corpus:twins/swaglabs_login_02_error_ios',
   other: {after: 'corpus:twins/swaglabs_login_02_error_android'}}
- {id: c-real-no-error, role: comparator, label: differs, do: Sign in wrongly, after: 'corpus:twins/swaglabs_login_02_error_ios',
   other: {after: 'corpus:twins/swaglabs_login_01_default_android'}, at: [0.5, 0.4]}
- {id: c-real-not-added, role: comparator, label: differs, do: Add the backpack to the cart,
   after: 'corpus:twins/swaglabs_swaglist_grid_02_add_product_ios', other: {after: 'corpus:twins/swaglabs_swaglist_grid_01_android'},
   mentions: [remove]}
