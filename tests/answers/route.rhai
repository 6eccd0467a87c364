let frontier = [you];
let reached = table();
reached[you] = true;
while frontier.len() > 0 {
    let tile = frontier.shift();
    for next in map.neighbours(tile) {
        if next == here { go(tile, "takes a shortest way") }
        if !(next in reached) {
            reached[next] = true;
            frontier.push(next);
        }
    }
}
stand("has no way")
