//! `coin.repeat`.

use coin_core::Topology;
use coin_repeated::{Automaton, Donation, Fraction, Horizon, Pair, Payoffs, Population, Strategy};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::job::{Job, JsonAndText, Remarks, json_and_text};

/// Each strategy has a label, and its spelling unless the source of that label holds its table.
#[pyfunction]
pub(crate) fn pair(
    job: &Bound<'_, PyAny>,
    strategies: Vec<(String, Option<String>)>,
) -> PyResult<(JsonAndText, Remarks)> {
    Job::run(job, move |job| {
        let donation = donation(job)?.map(|(benefit, cost)| Payoffs::donation(benefit, cost));
        let Some(payoffs) = job.parsed::<Payoffs>("payoffs")?.xor(donation) else {
            return Err(Failure::Usage("give payoffs=, or else benefit= and cost=".into()));
        };
        let pair =
            job.parsed("noise")?.into_iter().try_fold(Pair::new(payoffs), Pair::with_noise)?;
        let horizon = match (job.parsed("discount")?, job.number("rounds")?) {
            (None, None) => Horizon::AnyDiscount,
            (Some(discount), None) => Horizon::Discounted(discount),
            (None, Some(rounds)) => Horizon::Rounds(rounds),
            _ => return Err(Failure::Usage("give discount= or rounds=, not both".into())),
        };
        let mut entries: Vec<(String, Automaton)> = Vec::new();
        for (label, spelling) in strategies {
            let automaton = match spelling {
                Some(spelling) => spelling.parse()?,
                None => coin_io::read_automaton(job.required(&label)?)?,
            };
            entries.push((label, automaton));
        }
        if entries.is_empty() {
            entries.extend(
                Strategy::named().into_iter().map(|named| (named.to_string(), named.into())),
            );
        }
        let (labels, automata): (Vec<String>, Vec<Automaton>) = entries.into_iter().unzip();
        let study = pair.study(&automata, &horizon, &job.start())?;
        let labels: Vec<&str> = labels.iter().map(|label| &**label).collect();
        json_and_text(|out, format| coin_io::write_study(out, &study, &labels, format))
    })
}

#[pyfunction]
pub(crate) fn evolve(job: &Bound<'_, PyAny>) -> PyResult<(JsonAndText, Remarks)> {
    Job::run(job, |job| {
        let donation = donation(job)?.map(|(benefit, cost)| Donation::new(benefit, cost));
        let donation = match (donation, job.parsed("selection")?) {
            (Some(donation), Some(selection)) => Some(donation.with_selection(selection)?),
            (None, Some(_)) => {
                return Err(Failure::Usage("selection= needs benefit= and cost=".into()));
            }
            (donation, None) => donation,
        };
        let population = match (job.number("seats")?, job.take("shape"), job.source("links")?) {
            (Some(seats), shape, None) => {
                Population::new(&regular(shape.as_deref(), seats)?, None, &job.start())?
            }
            (None, None, Some(links)) => {
                let table = coin_io::read_links(links, &job.reading()?)?;
                job.remark(table.notes(), &[])?;
                table.population(&job.start())?
            }
            _ => {
                return Err(Failure::Usage(
                    "give seats= and perhaps shape=, or else links=".into(),
                ));
            }
        };
        let evolution = population.evolve(donation.as_ref(), &job.start())?;
        json_and_text(|out, format| coin_io::write_evolution(out, &evolution, format))
    })
}

#[pyfunction]
pub(crate) fn pact(job: &Bound<'_, PyAny>) -> PyResult<(JsonAndText, Remarks)> {
    Job::run(job, |job| {
        let exponent = job.parsed("exponent")?.unwrap_or_default();
        let rows = job.cases(coin_io::Purpose::Pact)?;
        let (assessment, names) = coin_job::assess_pact(rows, &exponent, &job.start())??;
        json_and_text(|out, format| coin_io::write_pact(out, &assessment, names.as_ref(), format))
    })
}

fn donation(job: &mut Job) -> Result<Option<(Fraction, Fraction)>, Failure> {
    match (job.parsed("benefit")?, job.parsed("cost")?) {
        (Some(benefit), Some(cost)) => Ok(Some((benefit, cost))),
        (None, None) => Ok(None),
        _ => Err(Failure::Usage("benefit= and cost= go together; give both".into())),
    }
}

fn regular(shape: Option<&str>, seats: usize) -> Result<Topology, Failure> {
    Ok(match shape.unwrap_or("ring") {
        "ring" => Topology::ring(seats),
        "line" => Topology::line(seats),
        "complete" => Topology::complete(seats),
        _ => return Err(Failure::Usage("shape= is ring, line or complete".into())),
    }?)
}
