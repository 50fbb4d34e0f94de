//! Tests of `coin-search`, against plain searches and the closed forms.

mod bounds;
mod coins;
#[expect(dead_code, unreachable_pub, reason = "the example is a program of its own")]
#[path = "../../examples/eight_puzzle.rs"]
mod eight_puzzle;
mod general;
mod plain;
mod weighted;

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
