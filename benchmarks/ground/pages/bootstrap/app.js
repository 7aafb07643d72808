const FILMS = [["The Salt Road", "Drama, 1 h 52", "15", 1], ["Paper Moons", "Family, 1 h 28", "PG", 5], ["Night Ferry", "Thriller, 2 h 06", "18", 11], ["Above the Pines", "Nature, 1 h 15", "U", 16]];
const SNACKS = [["Salted popcorn", 4.2], ["Ginger beer", 2.9], ["Choc ice", 3.15], ["Olives", 3.6]];
const each = (list, draw) => list.map(draw).join("");
const $ = (selector) => document.querySelector(selector);
const table = (head, rows) => `<table class="table table-striped mb-0"><thead><tr>${each(head, (cell) => `<th>${cell}</th>`)}</tr></thead><tbody>${each(rows, (row) => `<tr>${each(row, (cell) => `<td>${cell}</td>`)}</tr>`)}</tbody></table>`;
const choice = (type, label, more = "", kind = "") => `<div class="form-check ${kind}"><input class="form-check-input" type="${type}" id="${label}" ${more}><label class="form-check-label" for="${label}">${label}</label></div>`;
const field = (label, problem) => `<div><label class="form-label" for="${label}">${label}</label><input class="form-control" id="${label}" required><div class="invalid-feedback">${problem}</div></div>`;
const tabs = (kind, panes) => `<div class="nav ${kind}" role="tablist">${each(panes, ([name], at) => `<button class="nav-link ${at ? "" : "active"}" role="tab" data-bs-toggle="tab" data-bs-target="#pane${at}">${name}</button>`)}</div>
  <div class="tab-content">${each(panes, ([, body], at) => `<div class="tab-pane ${at ? "" : "active"}" id="pane${at}">${body}</div>`)}</div>`;

const PAGES = {
  films: () => `<h1 class="h3">Showing this week</h1><div class="row row-cols-2 g-3">${each(FILMS, ([name, about, age, picture]) => `<div class="col"><div class="card h-100"><img class="card-img-top" src="/pictures/${picture}.jpg" alt="">
    <div class="card-body p-2"><a class="d-block" href="#film">${name}</a><div class="small">${about}</div><span class="badge bg-dark">${age}</span></div></div></div>`)}</div>
    <div class="alert alert-info"><i class="bi bi-info-circle"></i> Every seat is £6.00 on Mondays.</div>`,
  film: () => `<ol class="breadcrumb mb-0"><li class="breadcrumb-item"><a href="#films">Films</a></li><li class="breadcrumb-item">The Salt Road</li></ol><img class="rounded w-100" style="aspect-ratio: 3; object-fit: cover" src="/pictures/1.jpg" alt="">
    ${tabs("nav-tabs", [["Story", "Two sisters drive their late father's lorry across the flats, with one delivery left to make."], ["Times", table(["Day", "Starts", "Free"], [["Friday", "18:10", 34], ["Saturday", "20:40", 7], ["Sunday", "15:25", 61]])],
      ["Ratings", each([["Critics", 86], ["Members", 72]], ([who, share]) => `<p class="my-2"><i class="bi bi-star-fill"></i> ${who}: ${share}%</p><div class="progress"><div class="progress-bar" style="width: ${share}%"></div></div>`)]])}
    <a class="btn btn-primary" href="#seats">Get tickets</a>`,
  seats: () => `<h1 class="h3">Your tickets</h1><form class="vstack gap-3" novalidate onsubmit="event.preventDefault(); $('#Email').parentNode.classList.add('was-validated'); this.checkValidity() && new bootstrap.Modal('#sure').show()">
    <div><label class="form-label" for="count">People</label><select class="form-select" id="count">${each(["One adult", "Two adults", "Family of four"], (one) => `<option>${one}</option>`)}</select></div>
    <div>${choice("radio", "Stalls", "name=area checked")}${choice("radio", "Balcony", "name=area")}</div>${choice("checkbox", "Wheelchair space")}${field("Email", "Tell us where to send them")}<button class="btn btn-primary">Reserve</button></form>
    <div class="modal" id="sure"><div class="modal-dialog modal-dialog-centered"><div class="modal-content"><div class="modal-header"><h2 class="modal-title h5">Hold these seats?</h2></div><div class="modal-body">Row F, for Friday at 18:10. We hold them until 17:50.</div>
    <div class="modal-footer"><button class="btn btn-secondary" data-bs-dismiss="modal">Not yet</button><button class="btn btn-primary" data-bs-dismiss="modal" onclick="location.hash = 'held'">Hold them</button></div></div></div></div>`,
  held: () => `<div class="alert alert-success"><i class="bi bi-check-circle"></i> Held under number 70415</div>${table(["Item", "Price"], [["Seat F7", "£11.50"], ["Seat F8", "£11.50"], ["Member's discount", "-£2.30"], ["To pay", "£20.70"]])}<a class="btn btn-outline-primary" href="#snacks">Add snacks</a>`,
  snacks: () => `<h1 class="h3">Order ahead</h1><div class="list-group">${each(SNACKS, ([name, price]) => `<button class="list-group-item list-group-item-action d-flex justify-content-between" data-price="${price}" onclick="this.classList.toggle('active'); addUp()"><span>${name}</span><span>£${price.toFixed(2)}</span></button>`)}</div>
    <p class="lead mb-0" id="sum">Nothing chosen yet</p><div class="dropdown"><button class="btn btn-success dropdown-toggle" id="collect" data-bs-toggle="dropdown" disabled>Collect</button><div class="dropdown-menu">${each(["Before the film", "At the interval"], (one) => `<button class="dropdown-item" onclick="$('#sum').append('. ${one}.')">${one}</button>`)}</div></div>`,
  club: () => `<h1 class="h3">Membership</h1>${tabs("nav-pills", [["Benefits", `<ul class="list-group">${each([["ticket", "Free tickets", 4], ["cup-hot", "Free coffees", 12], ["people", "Guest passes", 2]], ([icon, name, count]) => `<li class="list-group-item d-flex gap-2 align-items-center"><i class="bi bi-${icon}"></i>${name}<span class="badge bg-primary rounded-pill ms-auto">${count}</span></li>`)}</ul>`],
    ["History", table(["Film", "Seen", "Points"], [["Low Tide", "2 May", 120], ["The Clockmaker", "11 April", 95], ["Red Orchard", "27 March", 140]])],
    ["Contact", `<div class="vstack gap-3">${field("Postcode", "")}${choice("checkbox", "Weekly listings", "role=switch checked", "form-switch")}${choice("checkbox", "Preview invitations", "role=switch", "form-switch")}</div>`]])}`,
  visit: () => `<h1 class="h3">Good to know</h1><div class="accordion" id="folds">${each([["Getting here", "Buses 14 and 62 stop outside. The car park closes at 23:30."], ["Access", "Both screens have level entry and a hearing loop."], ["Refunds", "Return tickets up to 2 hours before the start."]], ([title, text], at) => `<div class="accordion-item">
    <h2 class="accordion-header"><button class="accordion-button collapsed" data-bs-toggle="collapse" data-bs-target="#fold${at}">${title}</button></h2><div class="accordion-collapse collapse" id="fold${at}" data-bs-parent="#folds"><div class="accordion-body">${text}</div></div></div>`)}</div>
    <figure><img class="img-fluid rounded" src="/pictures/20.jpg" alt=""><figcaption class="figure-caption">The mural in the foyer, painted in 1936</figcaption></figure>`,
};

function addUp() {
  const sum = [...document.querySelectorAll(".active[data-price]")].reduce((sum, one) => sum + Number(one.dataset.price), 0);
  $("#sum").textContent = `Total £${sum.toFixed(2)}`;
  $("#collect").disabled = !sum;
}

onhashchange = () => {
  $("#menu").classList.remove("show");
  $("main").innerHTML = PAGES[location.hash.slice(1) || "films"]();
  scrollTo({ top: 0, behavior: "instant" });
};
onhashchange();
