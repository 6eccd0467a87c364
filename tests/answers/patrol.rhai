if here == round.waypoint(notes.next) { notes.next += 1; }
go(round.waypoint(notes.next), `walks to waypoint ${notes.next}`)
