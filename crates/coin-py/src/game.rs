//! `coin.game`.

use coin_io::{GameInput, Layout, PositionInput, read_game, write_game_answer};
use impartial::internal::{Answer, Request};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::job::{Job, JsonAndText, Remarks, json_and_text};

/// The answer for each position, or the one for the whole game.
#[pyfunction]
pub(crate) fn game(
    job: &Bound<'_, PyAny>,
    ruleset: String,
    words: Option<Vec<String>>,
) -> PyResult<(Vec<JsonAndText>, Remarks)> {
    Job::run(job, move |job| {
        let request = request(job)?;
        let positions = match (&words, job.source("position")?) {
            (Some(words), _) => PositionInput::Words(words),
            (None, file) => file.map(Box::new).map_or(PositionInput::None, PositionInput::File),
        };
        let (moves, links, spec) = (job.source("moves")?, job.source("links")?, job.reading()?);
        let has_cases = matches!(spec.layout, Some(Layout::Counted | Layout::Each));
        let cases = read_game(GameInput { ruleset: &ruleset, positions, moves, links, spec })?;
        job.remark(&cases.notes, &[])?;
        if request.quotient {
            job.set_default_timeout(Request::QUOTIENT_TIMEOUT);
        }
        let mut solver = request.solver(cases.game.clone())?;
        let mut positions: Vec<Vec<i128>> = cases.positions().map(Iterator::collect).collect();
        if positions.is_empty() && !has_cases {
            positions.push(Vec::new());
        }
        let answers = positions.into_iter().map(|position| {
            match request.answer(&mut solver, position.into_iter(), &job.start())? {
                Answer::Quotient { stopped: Some(error), .. } => Err(error.into()),
                answer => {
                    json_and_text(|out, format| write_game_answer(out, &solver, &answer, format))
                }
            }
        });
        answers.collect()
    })
}

pub(crate) fn request(job: &mut Job) -> Result<Request, Failure> {
    Ok(Request {
        misere: job.switch("misere"),
        method: job.parsed("method")?.unwrap_or_default(),
        all_moves: job.switch("all_moves"),
        table: job.number("table")?,
        period: job.switch("period"),
        quotient: job.switch("quotient"),
        up_to: job.number("up_to")?,
        outcome_only: false,
    })
}
