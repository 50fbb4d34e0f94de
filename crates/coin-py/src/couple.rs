//! `coin.transport`, for masses that are floats.

use coin_core::Distance;
use coin_flow::{Budget, Costs};
use coin_io::spec::Choice;
use numpy::prelude::*;
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::worker::Limits;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Every array is in one piece, row by row.
#[derive(FromPyObject)]
pub(crate) enum Given<'py> {
    Matrix(PyReadonlyArray2<'py, f64>),
    Sparse(PyReadonlyArray1<'py, usize>, PyReadonlyArray1<'py, u32>, PyReadonlyArray1<'py, f64>),
    Points(PyReadonlyArray2<'py, f64>, PyReadonlyArray2<'py, f64>, String),
}

/// The answer, whose arrays are made only when they are asked for.
#[pyclass(frozen, module = "coin._native")]
pub(crate) struct Coupling(coin_flow::Coupling);

#[pymethods]
impl Coupling {
    fn cost(&self) -> f64 {
        self.0.cost()
    }

    fn shipments<'py>(
        &self,
        py: Python<'py>,
    ) -> (Array<'py, isize>, Array<'py, isize>, Array<'py, f64>) {
        let all = || self.0.shipments().iter();
        let sources = PyArray1::from_iter(py, all().map(|it| it.0 as isize));
        let sinks = PyArray1::from_iter(py, all().map(|it| it.1 as isize));
        (sources, sinks, PyArray1::from_iter(py, all().map(|it| it.2)))
    }

    fn prices<'py>(&self, py: Python<'py>) -> [Array<'py, f64>; 2] {
        [self.0.source_prices(), self.0.sink_prices()].map(|side| PyArray1::from_slice(py, side))
    }
}

impl Given<'_> {
    fn costs(&self) -> PyResult<Costs<'_>> {
        Ok(match self {
            Self::Matrix(costs) => Costs::Matrix(costs.as_slice()?),
            Self::Sparse(starts, sinks, costs) => Costs::Sparse {
                starts: starts.as_slice()?,
                sinks: sinks.as_slice()?,
                costs: costs.as_slice()?,
            },
            Self::Points(sources, sinks, name) => {
                let (axes, distance) = (sources.shape()[1], distance(name)?);
                Costs::Points {
                    sources: sources.as_slice()?,
                    sinks: sinks.as_slice()?,
                    axes,
                    distance,
                }
            }
        })
    }
}

#[pyfunction]
pub(crate) fn couple(
    supply: PyReadonlyArray1<'_, f64>,
    demand: PyReadonlyArray1<'_, f64>,
    costs: Given<'_>,
    job: &Bound<'_, PyAny>,
) -> PyResult<Coupling> {
    let (supply, demand, costs) = (supply.as_slice()?, demand.as_slice()?, costs.costs()?);
    let work = |budget: &Budget| coin_flow::couple(supply, demand, costs, budget);
    Limits::of(Some(job))?.run(job.py(), false, work).map(Coupling)
}

#[pyfunction]
pub(crate) fn cost_on_line(
    supply: PyReadonlyArray1<'_, f64>,
    demand: PyReadonlyArray1<'_, f64>,
    costs: Given<'_>,
    job: &Bound<'_, PyAny>,
) -> PyResult<Option<f64>> {
    let (supply, demand, costs) = (supply.as_slice()?, demand.as_slice()?, costs.costs()?);
    let work = |budget: &Budget| coin_flow::cost_on_line(supply, demand, costs, budget);
    Limits::of(Some(job))?.run(job.py(), false, work)
}

fn distance(name: &str) -> PyResult<Distance> {
    let known = <Distance as Choice>::ALL.iter().find(|(_, word, _)| *word == name);
    known.map(|&(distance, ..)| distance).ok_or_else(|| {
        let words = <Distance as Choice>::ALL.iter().map(|(_, word, _)| format!("{word:?}"));
        let choices = words.collect::<Vec<_>>().join(", ");
        PyValueError::new_err(format!("distance= cannot be {name:?}; give one of {choices}"))
    })
}
