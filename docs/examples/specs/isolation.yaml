title: One organisation never sees another's suppliers
role: acme
for_each: {get: /suppliers, as: s}
requests:
  theirs: {get: /suppliers, items: "$[*]", role: globex}
checks:
  - name: not in their list
    holds: s.id not in [t.id for t in theirs]
  - name: not by its address
    role: globex
    cannot_get: /suppliers/{s.id}
  - name: not when signed out
    role: anonymous
    cannot_get: /suppliers/{s.id}
  - name: not on their screen
    role: globex
    screen: {open: "/suppliers/{s.id}", shows: Not found, hides: "{s.name}"}
