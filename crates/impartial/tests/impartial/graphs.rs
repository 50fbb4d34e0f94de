//! Tokens on graphs and coins on boards, against a plain fixed point over whole positions.

use std::collections::{BTreeMap, BTreeSet};

use impartial::{
    Budget, Convention, Game, GameGraph, Link, Method, Options, Outcome, Solver, Topology,
};

use crate::oracle::Position;

type Moves = BTreeMap<Position, BTreeSet<Position>>;

fn reachable(start: &Position, moves: impl Fn(&Position) -> BTreeSet<Position>) -> Moves {
    let (mut all, mut open) = (Moves::new(), vec![start.clone()]);
    while let Some(position) = open.pop() {
        all.entry(position).or_insert_with_key(|position| {
            open.extend(moves(position));
            moves(position)
        });
    }
    all
}

fn outcomes(all: &Moves, convention: Convention) -> BTreeMap<Position, Outcome> {
    let mut known: BTreeMap<_, _> = all.keys().map(|at| (at.clone(), Outcome::Draw)).collect();
    loop {
        let judge = |moves: &BTreeSet<Position>| match moves.len() {
            0 if convention == Convention::Misere => Outcome::Win,
            _ if moves.iter().any(|after| known[after] == Outcome::Loss) => Outcome::Win,
            _ if moves.iter().all(|after| known[after] == Outcome::Win) => Outcome::Loss,
            _ => Outcome::Draw,
        };
        let next = all.iter().map(|(at, moves)| (at.clone(), judge(moves))).collect();
        if next == known {
            return known;
        }
        known = next;
    }
}

fn sorted(position: &[i128]) -> Position {
    let mut position = position.to_vec();
    position.sort_unstable();
    position
}

/// Checks every method on `start`, whose positions `canonical` makes comparable.
fn agree(game: &Game, start: &Position, all: &Moves, canonical: fn(&[i128]) -> Position) {
    let moves = &all[&canonical(start)];
    for convention in [Convention::Normal, Convention::Misere] {
        let known = outcomes(all, convention);
        let options = Options::default().with_convention(convention).with_all_moves(true);
        let solver = |method| Solver::new(game.clone(), &options.clone().with_method(method)).ok();
        for mut solver in [Method::Dp, Method::Memo].into_iter().filter_map(solver) {
            let case = format!("{game:?} {start:?} {convention:?} {}", solver.method());
            let found = solver.analyse(start, &Budget::default()).unwrap();
            assert_eq!(found.outcome(), known[&canonical(start)], "{case}");
            assert_eq!(found.is_over(), moves.is_empty(), "{case}");
            let mut listed: Vec<_> =
                found.winning_moves().unwrap().iter().map(|p| canonical(p)).collect();
            listed.sort();
            assert!(
                listed.iter().eq(moves.iter().filter(|&at| known[at] == Outcome::Loss)),
                "{case}"
            );
            if found.outcome() != Outcome::Loss && !moves.is_empty() {
                let after = found.best_move().unwrap();
                let left = if listed.is_empty() { Outcome::Draw } else { Outcome::Loss };
                assert!(
                    moves.contains(&canonical(after)) && known[&canonical(after)] == left,
                    "{case}"
                );
            }
        }
    }
    for after in all.keys() {
        assert_eq!(game.check_move(start, after).is_ok(), moves.contains(after));
    }
}

fn random_graph(rng: &mut fastrand::Rng) -> (Game, Position, Moves) {
    let (vertices, back) = (rng.usize(2..9), [0.0, 0.05, 0.15][rng.usize(..3)]);
    let pairs = (0..vertices).flat_map(|a| (0..vertices).map(move |b| (a, b)));
    let mut arcs: Vec<_> =
        pairs.filter(|(a, b)| rng.f64() < if a < b { 0.45 } else { back }).collect();
    arcs.extend(arcs.first().copied());
    let start: Position = (0..rng.usize(1..=3)).map(|_| rng.i128(0..vertices as i128)).collect();
    let all = reachable(&sorted(&start), |tokens| {
        let each = (0..tokens.len()).flat_map(|at| arcs.iter().map(move |&arc| (at, arc)));
        each.filter(|&(at, (from, _))| tokens[at] == from as i128)
            .map(|(at, (_, to))| {
                sorted(&[&tokens[..at], &[to as i128], &tokens[at + 1..]].concat())
            })
            .collect()
    });
    (GameGraph::new(vertices, arcs).unwrap().into(), start, all)
}

#[test]
fn tokens_match_the_product_graph() {
    let mut rng = fastrand::Rng::with_seed(21);
    for _ in 0..600 {
        let (game, start, all) = random_graph(&mut rng);
        agree(&game, &start, &all, sorted);
    }
}

/// A move that only keeps the nim-sum at 0 could go round a cycle for ever.
#[test]
fn the_winner_ends_the_game_against_any_defence() {
    let mut rng = fastrand::Rng::with_seed(22);
    for _ in 0..600 {
        let (game, _, all) = random_graph(&mut rng);
        let mut solver = Solver::new(game, &Options::default()).unwrap();
        let mut played = all.clone();
        played.retain(|at, moves| {
            let found = solver.analyse(at, &Budget::default()).unwrap();
            if found.outcome() == Outcome::Win {
                *moves = [sorted(found.best_move().unwrap())].into();
            }
            found.outcome() != Outcome::Draw
        });
        assert!(
            !outcomes(&played, Convention::Normal).into_values().any(|end| end == Outcome::Draw)
        );
    }
}

#[test]
fn a_long_path_needs_no_stack_and_a_stray_vertex_is_refused() {
    let path = GameGraph::new(300_000, (1..300_000).map(|to| (to - 1, to))).unwrap();
    let mut solver = Solver::new(path.into(), &Options::default()).unwrap();
    assert_eq!(solver.analyse(&[0], &Budget::default()).unwrap().grundy().unwrap().get(), 1);
    assert!(solver.analyse(&[300_000], &Budget::default()).is_err());
    assert!(GameGraph::new(2, [(0, 2)]).is_err());
}

#[test]
fn passing_on_any_board() {
    let mut rng = fastrand::Rng::with_seed(23);
    for round in 0..150 {
        let seats = rng.usize(2..=4);
        let link = |_| {
            let from = rng.usize(..seats);
            let link = Link::new(from, (from + rng.usize(1..seats)) % seats, 1);
            if rng.u8(..4) == 0 { link.one_way() } else { link }
        };
        let board = match round % 8 {
            0 => Topology::line(seats),
            1 => Topology::grid(2, 2),
            2 => Topology::complete(seats),
            3 => Topology::ring(seats).map(Topology::one_way),
            _ => Topology::graph(seats, (0..round % 7).map(link)),
        };
        let board = board.unwrap();
        let seats = board.seat_count();
        let links = (0..board.link_count()).map(|link| board.link(link));
        let mut arcs: Vec<_> = links
            .flat_map(|link| {
                [Some((link.from(), link.to())), link.cost_back().map(|_| (link.to(), link.from()))]
            })
            .flatten()
            .collect();
        if round % 8 == 2 {
            arcs.extend((0..seats).flat_map(|a| (1..seats).map(move |by| (a, (a + by) % seats))));
        }
        let mut start = vec![0; seats];
        (0..seats * rng.usize(1..=2)).for_each(|_| start[rng.usize(..seats)] += 1);
        let all = reachable(&start, |at| {
            let is_level = at.iter().all(|&holding| holding == at[0]);
            let pass = |&(from, to): &(usize, usize)| {
                (0..seats).map(|s| at[s] - i128::from(s == from) + i128::from(s == to)).collect()
            };
            arcs.iter().filter(|&&(from, _)| at[from] > 0 && !is_level).map(pass).collect()
        });
        agree(&Game::pass_on(&board).unwrap(), &start, &all, <[i128]>::to_vec);
    }
}
