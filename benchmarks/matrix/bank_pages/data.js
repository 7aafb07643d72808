// What the bank's server would send to either build. Amounts are in cents.
const accounts = [
  { name: "Everyday", number: "•••• 4417", cents: 248035 },
  { name: "Savings", number: "•••• 9002", cents: 1120000 },
];
const payees = ["Maya Okafor", "José Núñez", "O'Brien & Sons"];
const shops = ["Corner Grocer", "Metro Transit", "Bluebird Café", "City Water", "Page One Books", "Fuel Stop"];
const entries = Array.from({ length: 30 }, (_, i) => ({
  day: 30 - i,
  who: i % 7 == 3 ? "Acme Payroll" : i == 5 ? "Harbour Dental" : shops[i % 6],
  cents: i % 7 == 3 ? 61000 + i * 125 : -(420 + ((i * 1373) % 9000)),
  pending: i < 2,
}));
const orders = [
  { who: "Rent", cents: 95000, active: true },
  { who: "Gym", cents: 3500, active: true },
  { who: "Charity", cents: 1000, active: false },
];
