//! `coin.game` with a function for the rules.
//!
//! The function runs on the caller's thread, so that its exceptions, thread-local state and Ctrl-C
//! behave as in any call. Once every position has a number, the game is a graph like any other.

use coin_core::{Budget, Names, Progress};
use coin_io::write_game_answer;
use impartial::internal::{Answer, Request};
use impartial::{Game, GameGraph};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::failure::Failure;
use crate::job::{Job, JsonAndText, json_and_text};

/// What the dictionary and the list take for a position, beside the position itself.
const BYTES_A_POSITION: u64 = 128;
/// A move in the growing list, and then in the graph.
const BYTES_A_MOVE: u64 = 32;

type Position<'py> = Bound<'py, PyAny>;

/// The answer, the position after the best move, and those after every winning move.
#[pyfunction]
pub(crate) fn game_of_function<'py>(
    job: &Bound<'py, PyAny>,
    moves: &Bound<'py, PyAny>,
    start: Position<'py>,
) -> PyResult<(JsonAndText, Option<Position<'py>>, Vec<Position<'py>>)> {
    let ((request, budget), _) =
        Job::run(job, |job| Ok((crate::game::request(job)?, job.start())))?;
    let Explored { positions, arcs, bytes } = explore(moves, start, &budget)?;

    // An answer names only the start and its options, which were numbered first.
    let options = arcs.iter().take_while(|&&[from, _]| from == 0).map(|&[_, to]| to as usize);
    let named = positions[..=options.max().unwrap_or(0)].iter();
    let names = named.map(|it| Ok(it.repr()?.to_string())).collect::<PyResult<Names>>()?;
    let (vertices, room) = (positions.len(), budget.max_memory().saturating_sub(bytes));
    let ((text, best, winning), _) = Job::run(job, move |job| {
        let arcs = arcs.into_iter().map(|[from, to]| (from as usize, to as usize));
        let game = Game::from(GameGraph::new(vertices, arcs)?).with_names(names);
        solve(game, &request, &job.interrupt.cancels(budget.with_max_memory(room)))
    })?;
    let position = |vertex: usize| positions[vertex].clone();
    Ok((text, best.map(position), winning.into_iter().map(position).collect()))
}

/// The answer for a token on vertex 0, with the vertices of its best move and its winning moves.
fn solve(
    game: Game,
    request: &Request,
    budget: &Budget,
) -> Result<(JsonAndText, Option<usize>, Vec<usize>), Failure> {
    let mut solver = request.solver(game)?;
    let analysis = solver.analyse(&[0], budget)?;
    let best = analysis.best_move().map(|after| after[0] as usize);
    let winning = analysis.winning_moves().unwrap_or_default().iter();
    let winning = winning.map(|after| after[0] as usize).collect();
    let answer = Answer::Position(vec![0], analysis);
    Ok((
        json_and_text(|out, format| write_game_answer(out, &solver, &answer, format))?,
        best,
        winning,
    ))
}

struct Explored<'py> {
    positions: Vec<Position<'py>>,
    arcs: Vec<[u32; 2]>,
    bytes: u64,
}

/// Numbers every position that can be reached, breadth first, and lists the moves between them.
fn explore<'py>(
    moves: &Bound<'py, PyAny>,
    start: Position<'py>,
    budget: &Budget,
) -> PyResult<Explored<'py>> {
    let py = moves.py();
    let (numbers, size_of) = (PyDict::new(py), py.import("sys")?.getattr("getsizeof")?);
    let number = |found: &mut Explored<'py>, position: Position<'py>| -> PyResult<u32> {
        position.hash().map_err(|error| {
            explained(py, error, "a position must be hashable; use a tuple in place of a list")
        })?;
        if let Some(known) = numbers.get_item(&position)? {
            return known.extract();
        }
        let next = u32::try_from(found.positions.len())?;
        numbers.set_item(&position, next)?;
        found.bytes += BYTES_A_POSITION + size_of.call1((&position,))?.extract::<u64>()?;
        found.positions.push(position);
        Ok(next)
    };
    let check = |found: &Explored<'py>| {
        py.check_signals()?;
        let progress = Progress::new("positions", found.positions.len() as u64);
        let within =
            budget.check_memory(found.bytes, progress).and_then(|()| budget.check(progress));
        within.map_err(|error| Failure::from(error).raised(py))
    };
    let mut found = Explored { positions: Vec::new(), arcs: Vec::new(), bytes: 0 };
    let mut from = number(&mut found, start)?;
    while let Some(position) = found.positions.get(from as usize) {
        check(&found)?;
        let options = moves.call1((position,))?.try_iter().map_err(|error| {
            explained(py, error, "the rules must give a list of positions, even if it is empty")
        })?;
        for option in options {
            let to = number(&mut found, option?)?;
            found.arcs.push([from, to]);
            found.bytes += BYTES_A_MOVE;
            check(&found)?;
        }
        from += 1;
    }
    Ok(found)
}

/// Adds advice to a `TypeError`. Any other exception is the user's own.
fn explained(py: Python<'_>, error: PyErr, advice: &str) -> PyErr {
    if !error.is_instance_of::<PyTypeError>(py) {
        return error;
    }
    let advised = PyTypeError::new_err(format!("{}: {advice}", error.value(py)));
    advised.set_cause(py, Some(error));
    advised
}
