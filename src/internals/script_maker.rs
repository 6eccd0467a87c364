//! Makes well-formed scripts from a seed, for the fuzzers.
//!
//! Random bytes seldom parse, so they never reach the interpreter's slow or deeply nested paths. These
//! scripts favour constructs that take Rhai a long time for few counted steps: wide and nested
//! switches, long chains, deep calls, long texts and long lists.

use crate::dice::{Dice, Purpose};

/// A script grows no further once it has this many bytes, which leaves room to finish it within the limit of 16 KiB.
const ROOM: usize = 12_000;
const NUMBERS: [&str; 12] = [
    "0",
    "1",
    "-1",
    "7",
    "9223372036854775807",
    "n",
    "hp",
    "turn",
    "here.x",
    "notes.a",
    "dice.roll(9)",
    "countdown",
];
const OTHERS: [&str; 12] =
    ["you", "here", "facing", "heading", "heard", "()", "true", "\"west\"", "'w'", "text", "notes", "(0..9)"];
const ARITHMETIC: [&str; 9] = ["+", "+", "-", "-", "&", "^", "*", "%", "**"];
const COMPARISONS: [&str; 4] = ["==", "!=", "<", ">="];

pub fn script(seed: u64) -> String {
    let mut maker = Maker { dice: Dice::new(seed, Purpose::Script, &[]), text: String::new() };
    maker.put("fn f(n, text, hp, turn, countdown, here, you, facing, heading, heard, notes, dice) {");
    maker.put("let list = [here, n]; let seen = table();");
    maker.statements(2);
    maker.put("n } let n = 0; let text = \"ab\";");
    maker.put("let list = [here]; let seen = table(); for i in 0..9 { list += list; }");
    let repeats = maker.dice.chance(70);
    maker.put(if repeats { "loop {" } else { "{" });
    if maker.dice.chance(20) {
        maker.fill("map.can_see(here, here + facing * N); map.neighbours(here); map.points(); team.all = allies.len();", 1);
    }
    maker.statements(4);
    maker.put("}");
    maker.ending();
    maker.text
}

struct Maker {
    dice: Dice,
    text: String,
}

impl Maker {
    fn put(&mut self, piece: &str) {
        self.text.push_str(piece);
    }

    fn one_of(&mut self, pieces: &[&str]) {
        let piece = self.dice.pick(pieces).unwrap_or_default();
        self.text.push_str(&format!(" {piece} "));
    }

    /// Returns a random count: usually 1 to 3, and sometimes up to `most`.
    fn how_many(&mut self, most: u32) -> u32 {
        let most = if self.dice.chance(20) { most } else { 3 };
        1 + self.dice.below(most)
    }

    fn has_room(&self) -> bool {
        self.text.len() < ROOM
    }

    /// Picks the next shape. At the limit of depth or size it picks shape 0, which ends the nesting.
    fn shape(&mut self, depth: u32, shapes: u32) -> u32 {
        if depth > 0 && self.has_room() { self.dice.below(shapes) } else { 0 }
    }

    /// Writes `shape` with a number for each `N`, a condition for each `C`, any value for each `V`, and statements for each `S`.
    fn fill(&mut self, shape: &str, depth: u32) {
        let depth = depth.saturating_sub(1);
        for letter in shape.chars() {
            match letter {
                'N' => self.number(depth),
                'C' => self.condition(depth),
                'V' if self.dice.chance(50) => self.one_of(&OTHERS),
                'V' => self.number(depth),
                'S' => self.statements(depth),
                other => self.text.push(other),
            }
        }
    }

    fn statements(&mut self, depth: u32) {
        const SHAPES: [&str; 21] = [
            "n = N;",
            "let n = N;",
            "notes.a += N;",
            "if C {S} else {S}",
            "for i in 0..9 {S}",
            "while C {S}",
            "do {S} until C;",
            "text += text; text -= \"ba\";",
            "text = `${V}` + N;",
            "n = loop { break N };",
            "let list = list;",
            "list = [list, V];",
            "list.push(V); list.shift();",
            "list.reverse(); n = list.index_of(here);",
            "for tile in list { seen[tile + facing * N] = V; }",
            "if list == list {S}",
            "list[0] = V;",
            "notes.path = [here, V]; notes.path.push(here);",
            "mark(place(N, N), text); say(text); shout(here);",
            "for i in 0..99 { list += [] + [here]; list.pop(); }",
            "seen[N] = here in list;",
        ];
        for _ in 0..=self.dice.below(3) {
            match SHAPES.get(self.shape(depth, SHAPES.len() as u32 + 3) as usize) {
                Some(shape) => self.fill(shape, depth),
                None => self.switch(depth),
            }
        }
    }

    fn switch(&mut self, depth: u32) {
        self.fill("switch N {", 0);
        let (form, guard) =
            (self.dice.below(4), self.dice.pick(&["", " if false", " if C"]).unwrap_or_default());
        for _ in 0..self.how_many(300) {
            for index in 0..self.how_many(4000) {
                let bar = if index == 0 { "" } else { "|" };
                let case = ["0".into(), index.to_string(), "0..9".into(), format!("{index}..={index}")];
                self.put(&format!("{bar}{}", case[form as usize]));
                if !self.has_room() {
                    break;
                }
            }
            self.fill(&format!("{guard} => {{S}}"), depth);
            if !self.has_room() {
                break;
            }
        }
        self.put("}");
    }

    fn number(&mut self, depth: u32) {
        const CALL: &str = "f(N, text, hp, turn, countdown, here, you, facing, heading, heard, notes, dice)";
        match self.shape(depth, 7) {
            0 | 1 => self.one_of(&NUMBERS),
            2 => self.fill(CALL, depth),
            3 => self.fill("(if C {N} else {N})", depth),
            4 => self.fill("min(N, distance(here, here))", depth),
            5 => {
                let (open, times) =
                    (self.dice.pick(&["abs(", "-(", "(1+"]).unwrap_or_default(), self.how_many(30));
                self.fill(&format!("{}N{}", open.repeat(times as usize), ")".repeat(times as usize)), depth);
            }
            _ => {
                self.fill("(N", depth);
                for _ in 0..self.how_many(30) {
                    self.one_of(&ARITHMETIC);
                    self.one_of(&NUMBERS);
                }
                self.put(")");
            }
        }
    }

    fn condition(&mut self, depth: u32) {
        let comparison = self.dice.pick(&COMPARISONS).unwrap_or_default();
        match self.shape(depth, 7) {
            0..=2 => self.fill(&format!("N {comparison} N"), depth),
            3 => self.fill(&format!("V {comparison} V"), depth),
            4 => self.fill("(C || !(C))", depth),
            5 => self.put("\"aab\" in text"),
            _ => self.fill("known(V)", depth),
        }
    }

    fn ending(&mut self) {
        let endings =
            ["go(N, N, text)", "flee(you, text)", "step(N, N, text)", "face(0, N, text)", "pass(text)"];
        let ending = self.dice.pick(&endings).unwrap_or_default();
        self.fill(ending, 2);
    }
}
