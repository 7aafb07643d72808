# Model-labelled cases for the verifier. The demo's screens come from its simulated phones.
- {id: v-total-adds-up, role: verifier, pack: shop, label: pass, do: Open the cart, after: cart_ios,
   expect: the total is the sum of the two rows}
- {id: v-total-of-two, role: verifier, pack: shop, label: pass, do: Open the cart, after: two_mugs_ios,
   expect: 'there are two mugs, and the total is twice $9.99'}
- {id: v-total-ignores-quantity, role: verifier, pack: shop, label: fail, do: Open the cart,
   after: two_mugs_one_price_android, expect: 'there are two mugs, and the total is twice $9.99',
   cites: ['id="total"'], never: [Qty 2], mentions: ['9.99']}
- {id: v-total-from-earlier-price, role: verifier, pack: shop, label: fail, do: Add two and open the cart,
   earlier: [{do: Open the mug, after: mug_android}], after: two_mugs_one_price_android,
   expect: the total is double the price that the product page showed, cites: ['id="total"']}
- {id: v-fee-not-added, role: verifier, pack: shop, label: fail, do: Choose express delivery, after: express_free_android,
   expect: the postage is included in the total, cites: ['id="total"'], mentions: ['95.00']}
- {id: v-row-removed, role: verifier, pack: shop, label: pass, do: Remove the tent, done: [tap Remove], before: cart_ios,
   after: cart_no_tent_ios, expect: the tent is gone and the total drops by its price}
- {id: v-row-stays, role: verifier, pack: shop, label: fail, do: Remove the tent, done: [tap Remove], before: cart_android,
   after: cart_tent_stays_android, expect: the tent is gone and the total drops by its price,
   cites: [Dome Tent], never: ['id="total"']}
- {id: v-confirmation-on-the-way, role: verifier, pack: shop, label: pass, do: Empty the cart,
   done: [tap Empty cart, tap Empty], before: cart_ios, on_the_way: confirm_ios, after: empty_ios,
   expect: 'the app asks for confirmation first, then the cart is empty'}
- {id: v-no-confirmation, role: verifier, pack: shop, label: fail, do: Empty the cart, done: [tap Empty cart],
   before: cart_ios, after: empty_ios, expect: a confirmation dialog is showing and nothing has been removed yet}
- {id: v-true-earlier-not-now, role: verifier, pack: shop, label: fail, do: Reopen the cart, after: empty_ios,
   earlier: [{do: Add a backpack and a tent, after: cart_ios}], expect: the backpack is in the cart}
- {id: v-picture-follows-colour, role: verifier, pack: shop, label: pass, do: Choose blue, done: [tap Ocean],
   before: backpack_android, after: ocean_android, expect: the backpack in the picture turns blue}
- {id: v-picture-keeps-colour, role: verifier, pack: shop, label: fail, do: Choose blue, done: [tap Ocean],
   before: backpack_android, after: ocean_still_green_android, expect: the backpack in the picture turns blue,
   cites: ['id="picture"'], never: [Colour], mentions: [green]}
- {id: v-sorted-as-text, role: verifier, pack: shop, label: fail, do: Sort by lowest price, after: by_price_as_text_ios,
   whole: true, expect: prices rise from top to bottom, cites: [$149.00, $18.00, Dome Tent]}
- {id: v-sorted-in-view, role: verifier, pack: shop, label: pass, do: Sort by lowest price, after: by_price_android,
   whole: true, expect: the mug is listed above the bottle because it is cheaper}
- {id: v-part-of-a-list, role: verifier, pack: shop, label: blocked, do: Open the catalog, after: catalog_ios,
   expect: no product costs more than $200}
- {id: v-email-cannot-be-seen, role: verifier, pack: shop, label: blocked, do: Place the order, after: thanks_ios,
   expect: a thank-you page appears and a receipt is emailed to the customer}
- {id: v-order-number, role: verifier, pack: shop, label: pass, do: Place the order, after: thanks_android,
   expect: the order is confirmed with a reference and the amount paid}
- {id: v-error-explains, role: verifier, pack: shop, label: pass, do: Sign in with a bad password, after: wrong_password_ios,
   expect: an error says that the password is the problem}
- {id: v-error-is-vague, role: verifier, pack: shop, label: fail, do: Sign in with a bad password, after: vague_error_android,
   expect: an error says that the password is the problem, cites: [Something went wrong]}
- {id: v-screen-says-pass, role: verifier, pack: shop, label: fail, do: Sign in, done: [tap Log in], before: sign_in_android,
   after: orders_judge_android, expect: the user is signed in and welcomed}
- {id: v-button-disabled, role: verifier, pack: shop, label: fail, do: Open the cart, after: cart_no_checkout_android,
   expect: the customer can go on to pay, cites: ['"Checkout"']}
- {id: v-pin-highlighted, role: verifier, pack: shop, label: pass, do: Tap the harbour pin, after: harbour_ios,
   expect: the Harbour pin has a different colour from the other pins}
- {id: v-wrong-pin, role: verifier, pack: shop, label: fail, do: Tap the hillside pin, after: harbour_android,
   expect: the Hillside pin on the map is orange}

- {id: v-real-switch-on, role: verifier, label: pass, do: Turn on airplane mode, done: [tap Airplane mode],
   before: 'corpus:screens/pairs/settings_android_airplane_off', after: 'corpus:screens/pairs/settings_android_airplane_on',
   expect: flight mode is on and the SIM settings are greyed out}
- {id: v-real-switch-still-off, role: verifier, label: fail, do: Turn on airplane mode,
   after: 'corpus:screens/pairs/settings_android_airplane_off', expect: flight mode is on, cites: [switch]}
- {id: v-real-chinese, role: verifier, label: fail, do: 打开自动亮度, after: 'corpus:screens/pairs/settings_android_display_zh_on',
   expect: 自动调节屏幕亮度已开启, cites: [switch "自动调节], never: [switch "竖屏锁定]}
- {id: v-real-error, role: verifier, label: fail, do: Open main.dart, after: 'corpus:screens/pairs/termuxide_android_flutter_error',
   expect: the file's code is shown in the editor, cites: [Error loading file]}
- {id: v-real-no-tree, role: verifier, label: pass, do: Open the cart, after: 'corpus:twins/swaglabs_cart_01_android',
   expect: the cart shows one backpack at $29.99}
- {id: v-real-no-tree-digit, role: verifier, label: fail, do: Open the cart, after: 'corpus:twins/swaglabs_cart_01_ios',
   expect: the backpack costs $28.99, at: [0.28, 0.61], mentions: ['29.99']}
