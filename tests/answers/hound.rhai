if here == round.waypoint(0) { notes.begun = true; }
if !known(notes.begun) { go(round.waypoint(0), "goes to where you began") }
if known(trail) { notes.way = trail; }
if !known(notes.way) { stand("has no trail") }
step(notes.way, "follows your trail")
