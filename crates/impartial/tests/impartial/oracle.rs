//! The games written out again as plainly as possible, with no code from the library.

use std::collections::{BTreeSet, HashMap};

pub(crate) type Position = Vec<i128>;

pub(crate) fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let values: BTreeSet<u64> = values.into_iter().collect();
    (0..).find(|value| !values.contains(value)).unwrap()
}

pub(crate) fn sorted_heaps(position: &[i128]) -> Position {
    let mut heaps: Position = position.iter().copied().filter(|&heap| heap > 0).collect();
    heaps.sort_unstable();
    heaps
}

fn heap_moves(name: &str, n: i128) -> Vec<Position> {
    match name {
        "divisor" => (1..n).filter(|x| n % x == 0).map(|x| vec![n - x]).collect(),
        "inner-divisor" => (2..n).filter(|x| n % x == 0).map(|x| vec![n - x]).collect(),
        "nim" => (0..n).map(|left| vec![left]).collect(),
        "subtract:1,3,4" => [1, 3, 4].iter().filter(|&&x| x <= n).map(|x| vec![n - x]).collect(),
        "octal:0.77" => {
            (1..=2).flat_map(|x| (0..=n - x).map(move |a| vec![a, n - x - a])).collect()
        }
        "subtract:2,3,4,5" => (2..=n.min(5)).map(|x| vec![n - x]).collect(),
        "subtract:squares" => (1..=n.isqrt()).map(|x| vec![n - x * x]).collect(),
        "subtract:primes" => {
            (2..=n).filter(|x| (2..*x).all(|d| x % d != 0)).map(|x| vec![n - x]).collect()
        }
        "subtract:fibonacci" => taking(n, [1, 2, 3, 5, 8, 13, 21]),
        "subtract:powers:2" => taking(n, [1, 2, 4, 8, 16]),
        "subtract:powers:3" => taking(n, [1, 3, 9, 27]),
        "split" => (1..(n + 1) / 2).map(|a| vec![a, n - a]).collect(),
        _ => unreachable!("{name} is not a heap game"),
    }
}

fn taking(n: i128, takes: impl IntoIterator<Item = i128>) -> Vec<Position> {
    takes.into_iter().filter(|&take| take <= n).map(|take| vec![n - take]).collect()
}

pub(crate) fn moves(name: &str, position: &[i128]) -> Vec<Position> {
    let n = position.len();
    let total: i128 = position.iter().sum();
    let shifted = |from: usize, to: usize, amount: i128| {
        let mut after = position.to_vec();
        after[from % n] -= amount;
        after[to % n] += amount;
        after
    };
    let from_seat = |i: usize| match name {
        "level" if position[i] * n as i128 > total => vec![shifted(i, i + n - 1, 1)],
        "level" if position[i] * (n as i128) < total => vec![shifted(i + 1, i, 1)],
        "pass" if position[i] > 0 && position.iter().any(|&other| other != position[0]) => {
            vec![shifted(i, i + 1, 1), shifted(i, i + n - 1, 1)]
        }
        "staircase" if i > 0 => (1..=position[i]).map(|coins| shifted(i, i - 1, coins)).collect(),
        "level" | "pass" | "staircase" => Vec::new(),
        "wythoff" => (1..=position[i])
            .flat_map(|x| {
                [[position[i] - x, position[1 - i]], [position[i] - x, position[1 - i] - x]]
            })
            .filter(|&[_, other]| other >= 0)
            .map(|[a, b]| vec![a.min(b), a.max(b)])
            .collect(),
        _ => heap_moves(name, position[i])
            .iter()
            .map(|left| sorted_heaps(&[&position[..i], left, &position[i + 1..]].concat()))
            .collect(),
    };
    (0..n).flat_map(from_seat).collect()
}

/// The Grundy value of a whole position, and whether the mover wins it in misère play.
pub(crate) fn solve(
    name: &str,
    position: &[i128],
    known: &mut HashMap<Position, (u64, bool)>,
) -> (u64, bool) {
    if let Some(&result) = known.get(position) {
        return result;
    }
    let reached: Vec<_> = moves(name, position).iter().map(|p| solve(name, p, known)).collect();
    let misere_win = reached.is_empty() || reached.iter().any(|&(_, wins)| !wins);
    let result = (mex(reached.iter().map(|&(value, _)| value)), misere_win);
    known.insert(position.to_vec(), result);
    result
}

/// The first values of a take-and-break game, by trying every move.
pub(crate) fn sequence(digits: &[u8], unequal: bool, count: usize) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for n in 0..count {
        let mut seen = [false; 1 << 10];
        for (take, digit) in digits.iter().enumerate().take(n + 1) {
            let rest = n - take;
            seen[0] |= digit & 1 != 0 && rest == 0;
            if digit & 2 != 0 && rest > 0 {
                seen[values[rest] as usize] = true;
            }
            let splits = if digit & 4 == 0 { 0 } else { rest.saturating_sub(unequal.into()) / 2 };
            for a in 1..splits + 1 {
                seen[(values[a] ^ values[rest - a]) as usize] = true;
            }
        }
        values.push(seen.iter().position(|&seen| !seen).unwrap() as u64);
    }
    values
}
