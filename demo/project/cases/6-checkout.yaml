title: Place an order
steps:
  - do: Open the link "shop://cart?add=boots", then tap "Checkout"
    expect: '"Total: $95.00" is shown'
  - do: Tap "Express", then turn on "Gift wrap"
    expect: '"Total: $105.50" is shown'
  - do: Type "1 Pier Road" into "Address", then tap "Place order"
    expect: '"Thank you" and "Paid $105.50" are shown'
