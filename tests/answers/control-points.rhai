if known(notes.aim) && here != notes.aim { go(notes.aim, "walks its link") }
let sum = table();
let open = [you];
sum[you] = 0;
while !open.is_empty() {
    let best = 0;
    for i in 1..open.len() { if sum[open[i]] < sum[open[best]] { best = i; } }
    let point = open.remove(best);
    for next in map.links(point) {
        let through = sum[point] + map.cost(next, point);
        if !known(sum[next]) || through < sum[next] {
            sum[next] = through;
            open.push(next);
            if next == here { notes.aim = point; }
        }
    }
}
if !known(notes.aim) { stand("is on no point") }
go(notes.aim, "takes the cheapest link")
