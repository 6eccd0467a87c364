if countdown > 0 { go(last_known, "pursues") }
if known(trail) { step(trail, "follows your trail") }
let goal = round.waypoint(notes.leg);
if distance(here, goal) <= 1 { notes.leg += 1; }
go(round.waypoint(notes.leg), "walks between the relic and the exit")
