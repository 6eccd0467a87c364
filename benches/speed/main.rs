//! Speed, as ratios to a peer in the same run. `cargo bench --features internals [-- SECTION…]`.

mod crowd;
mod heavy;
mod history;
mod peer;
mod routes;

use std::hint::black_box;
use std::time::Instant;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let sections: [(&str, fn()); 7] = [
        ("history", history::history),
        ("routes", routes::routes),
        ("crowd", crowd::crowd),
        ("scale", crowd::scale),
        ("scripts", crowd::scripts),
        ("turns", heavy::turns),
        ("keys", heavy::keys),
    ];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            section();
        }
    }
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64()
}
