//! Corner nodes: the bends, junctions and dead ends of corridors one tile wide.

use arrayvec::ArrayVec;

use crate::grid::{Dir, Pos, Ways};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Bend,
    Junction,
    DeadEnd,
}

/// Whether a tile is open, but not part of any open square of four tiles.
pub fn is_corridor(ways: &impl Ways, pos: Pos) -> bool {
    // A diagonal step is possible exactly when the tile is part of such a square.
    ways.is_open_at(pos) && !ways.around(ways.layout().cell(pos)).steps().dirs().any(Dir::is_diagonal)
}

fn openings(ways: &impl Ways, pos: Pos) -> ArrayVec<Dir, 4> {
    Dir::STRAIGHT.into_iter().filter(|&dir| ways.is_open_at(pos.step(dir))).collect()
}

pub fn node_at(ways: &impl Ways, pos: Pos) -> Option<Node> {
    if !is_corridor(ways, pos) {
        return None;
    }
    if ways.stairs(ways.layout().cell(pos)).is_some() {
        return Some(Node::Junction);
    }
    match openings(ways, pos)[..] {
        [] | [_] => Some(Node::DeadEnd),
        [a, b] => (a != b.opposite()).then_some(Node::Bend),
        _ => Some(Node::Junction),
    }
}

/// The direction in which a corridor goes on, for a walker that entered `pos` heading `arrived`, if there is only one.
pub fn only_way_on(ways: &impl Ways, pos: Pos, arrived: Dir) -> Option<Dir> {
    if !is_corridor(ways, pos) || node_at(ways, pos) == Some(Node::Junction) {
        return None;
    }
    let mut onward = openings(ways, pos);
    onward.retain(|dir| *dir != arrived.opposite());
    (onward.len() == 1).then(|| onward[0])
}

/// The tiles in a straight line from `from`, which is left out, as far as one can walk.
pub fn straight_run(ways: &impl Ways, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
    let next = move |pos: &Pos| {
        let open = |dir| ways.is_open_at(pos.step(dir));
        (open(dir) && (!dir.is_diagonal() || dir.components().into_iter().all(open))).then(|| pos.step(dir))
    };
    std::iter::successors(next(&from), next)
}
