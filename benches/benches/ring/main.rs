//! Rings, lines and trees. Every comparison also checks that the costs agree.

mod holdings;
mod in_memory;
mod process;
mod weighted;

use coin_benches::Bench;

fn main() {
    let mut bench = Bench::new("ring");
    in_memory::long_rings(&mut bench);
    in_memory::tiny_rings(&mut bench);
    process::text_files(&mut bench);
    weighted::exact_targets(&mut bench);
    weighted::ranges(&mut bench);
    weighted::penalties(&mut bench);
}
