//! Finds the smallest ring on which a solution that never cuts the ring is wrong.

use coin_contest::{Budget, Reply, Task, stress};

/// Treats the ring as a line.
fn solution(input: &str) -> String {
    let holdings: Vec<i64> = input.split_whitespace().skip(1).flat_map(str::parse).collect();
    let average = holdings.iter().sum::<i64>() / holdings.len() as i64;
    let (mut carried, mut moves) = (0, 0);
    for holding in holdings {
        carried += holding - average;
        moves += carried.abs();
    }
    moves.to_string()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let run = |input: &str| Ok(Reply::Answered(solution(input)));
    Ok(stress(&Task::default(), run, &Budget::default())?.write_text(&mut std::io::stdout())?)
}
