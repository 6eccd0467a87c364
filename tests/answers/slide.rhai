let open = map.neighbours(here);
let way = place(sign(you.x - here.x), sign(you.y - here.y));
if !known(notes.side) {
    if here + way in open { go(you, "steps straight at you") }
    let is_upright = !map.is_open(here + place(way.x, 0));
    notes.across = if is_upright { place(way.x, 0) } else { place(0, way.y) };
    notes.side = if is_upright { place(0, 1) } else { place(1, 0) };
}
if here + notes.across in open {
    notes.cleared += 1;
    if notes.cleared == 2 { notes.side = (); notes.cleared = 0; }
    go(here + notes.across, "passes the end of the wall")
}
go(here + notes.side, "slides")
