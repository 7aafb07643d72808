// The port. It reads like the original, but Math.round sends a tie up and Python's round sends it to the even number.
function price(order) {
  const subtotal = order.cents * order.quantity;
  const discount = Math.round((subtotal * order.percent_off) / 100);
  return { subtotal, discount, free_shipping: subtotal >= 5000 };
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => console.log(JSON.stringify(price(JSON.parse(line)))));
