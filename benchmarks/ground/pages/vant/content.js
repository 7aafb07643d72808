// What both implementations show.
export const ISLANDS = [
  ["Puffin Rock", "35 minutes", "£12.40"], ["Great Sandry", "1 hour 10", "£21.00"], ["Seal Holm", "50 minutes", "£16.80"], ["Little Sandry", "1 hour 25", "£24.50"],
  ["Beacon Isle", "20 minutes", "£7.90"], ["Outer Skerry", "2 hours", "£33.00"], ["Monk's Ey", "45 minutes", "£14.20"], ["Kelp Haven", "55 minutes", "£18.60"],
].map(([name, takes, fare], n) => ({ name, takes, fare, src: `/pictures/${n + 8}.jpg` }));
export const SAILINGS = {
  Morning: [["07:15", "Arrives 08:25", "42 seats"], ["09:40", "Arrives 10:50", "6 seats"], ["11:05", "Arrives 12:15", "Full"]],
  Afternoon: [["13:30", "Arrives 14:40", "88 seats"], ["16:20", "Arrives 17:30", "19 seats"]],
  Evening: [],
};
export const SEATS = { "Open deck": 0, Lounge: 4, Cabin: 18 };
export const EXTRAS = { Bicycle: 3.5, Dog: 2, Breakfast: 8.25 };
export const TICKETS = { Coming: [["Great Sandry", "12 August, 09:40", "Paid", "success"], ["Seal Holm", "30 August, 13:30", "Unpaid", "warning"]], Used: [["Beacon Isle", "3 May, 07:15", "Sailed", "primary"], ["Outer Skerry", "18 April, 11:05", "Cancelled", "danger"]] };
export const STAGES = [["Booked", "2 August"], ["Check-in", "Closes at 09:20"], ["Boarding", "Pier 3"]];
export const CHANGES = ["Change the date", "Add a passenger", "Ask for a refund"];
export const QUESTIONS = [["Can I bring a car?", "Only to Great Sandry. Cars up to 5 m cost £38.00 each way."], ["What if it is stormy?", "We tell you by 06:00, and you may rebook or have your money back."], ["Is there a lift?", "Every boat but the Petrel has one."]];
export const NOTICES = { "Delays by text": true, "Offers by email": false, "Tide warnings": true };
export const WALLET = [["Top-up", "1 August", "+£40.00"], ["Great Sandry", "2 August", "-£21.00"], ["Café on board", "3 May", "-£5.60"]];
export const TITLES = { Sail: "Island ferries", Times: "Great Sandry", Options: "Your crossing", Passenger: "Who is sailing", Done: "Booking", Tickets: "Your tickets", Ticket: "Ticket F-30918", Help: "Questions", Account: "Your account", Wallet: "Ferry wallet", Feedback: "Last crossing" };
export const TABS = ["Sail", "Tickets", "Help", "Account"];
export const START = { trail: ["Sail"], query: "", part: "Morning", seat: "Open deck", extras: [], name: "", phone: "", terms: false, tried: false, asking: false, shelf: "Coming", sheet: false, notices: NOTICES, comment: "" };
export const total = ({ seat, extras }) => `£${extras.reduce((sum, one) => sum + EXTRAS[one], 21 + SEATS[seat]).toFixed(2)}`;
export const matching = (query) => ISLANDS.filter(({ name }) => name.toLowerCase().includes(query));
