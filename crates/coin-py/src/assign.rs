//! `coin.assign`. Arrays are read where they lie, and a small one on the caller's thread.

use coin_assign::{Assignment, Budget, Cost, Matrix, Outcome, Sense, Sparse};
use coin_core::{Error, ErrorKind};
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use pyo3::{IntoPyObjectExt, intern};
use rayon::prelude::*;

use crate::failure::Failure;
use crate::worker::Limits;

/// A stack with fewer costs than this is solved before other threads could wake.
const SMALL_STACK: usize = 1 << 13;
/// The results of so many matrices become Python's objects while the next are solved.
const PART: usize = 1 << 10;

/// A `coin.Assignment`. Each function is handed that class, as `kind`.
type Answer<'py> = Bound<'py, PyAny>;

/// The cost and the prices, which become Python's objects only when they are asked for.
#[pyclass(frozen, module = "coin._native")]
pub(crate) struct Proof(Numbers);

enum Numbers {
    Floats(Assignment<f64>),
    Whole(Assignment<i128>),
}

impl From<Assignment<f64>> for Numbers {
    fn from(best: Assignment<f64>) -> Self {
        Self::Floats(best)
    }
}

impl From<Assignment<i128>> for Numbers {
    fn from(best: Assignment<i128>) -> Self {
        Self::Whole(best)
    }
}

#[pymethods]
impl Proof {
    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.0 {
            Numbers::Floats(best) => best.cost().into_bound_py_any(py),
            Numbers::Whole(best) => best.cost().into_bound_py_any(py),
        }
    }

    fn prices<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.0 {
            Numbers::Floats(best) => {
                (best.row_prices(), best.column_prices()).into_bound_py_any(py)
            }
            Numbers::Whole(best) => (best.row_prices(), best.column_prices()).into_bound_py_any(py),
        }
    }
}

/// Runs `$work` if `$given` is a `$array` of one of the types of cost, as `$costs`.
macro_rules! for_each_type {
    ($given:expr, $array:ident, |$costs:ident| $work:expr) => {
        for_each_type!($given, $array, |$costs| $work, f64, i64, f32, i32)
    };
    ($given:expr, $array:ident, |$costs:ident| $work:expr, $($cost:ty),*) => {$(
        if let Ok(array) = $given.cast_exact::<$array<$cost>>() {
            let $costs = array.try_readonly()?;
            return $work;
        }
    )*};
}

/// `None` unless `costs` is a plain array of two dimensions, in one piece, of a type of cost.
#[pyfunction]
pub(crate) fn assign<'py>(
    kind: &Bound<'py, PyType>,
    costs: &Bound<'py, PyAny>,
    maximize: bool,
    job: Option<&Bound<'py, PyAny>>,
) -> PyResult<Option<Answer<'py>>> {
    let py = costs.py();
    for_each_type!(costs, PyArray2, |costs| {
        let (Ok(entries), &[rows, columns]) = (costs.as_slice(), costs.shape()) else {
            return Ok(None);
        };
        let matrix = match costs.is_c_contiguous() {
            true => Matrix::new(rows, columns, entries),
            false => Matrix::new(columns, rows, entries).map(Matrix::transposed),
        };
        let is_small = matrix.as_ref().is_ok_and(Matrix::is_small);
        let work = |budget: &Budget| assigned(matrix?.assign(sense(maximize), budget)?);
        answer(kind, Limits::of(job)?.run(py, is_small, work)?).map(Some)
    });
    Ok(None)
}

/// `costs` has matrices one after another. A shape is the caller's number for one, and its size.
#[pyfunction]
pub(crate) fn assign_each<'py>(
    kind: &Bound<'py, PyType>,
    costs: &Bound<'py, PyAny>,
    shapes: Vec<(usize, usize, usize)>,
    maximize: bool,
    job: Option<&Bound<'py, PyAny>>,
) -> PyResult<Vec<Answer<'py>>> {
    let py = costs.py();
    for_each_type!(costs, PyArray1, |costs| {
        let (entries, sense) = (costs.as_slice()?, sense(maximize));
        let (limits, mut answers) = (Limits::of(job)?, Vec::with_capacity(shapes.len()));
        let mut receive = |part: Vec<_>| {
            without_collecting(py, || {
                part.into_iter().try_for_each(|best| answer(kind, best).map(|it| answers.push(it)))
            })
        };
        let matrices = split(entries, &shapes).map_err(|it| Failure::from(it).raised(py))?;
        if entries.len() < SMALL_STACK {
            let work =
                |budget: &Budget| matrices.iter().map(|it| solve(it, sense, budget)).collect();
            receive(limits.run(py, true, work)?)?;
        } else {
            let work = |budget: &Budget, hand_over: &dyn Fn(_)| {
                matrices.chunks(PART).try_for_each(|part| {
                    // Two steps, so that the first failure in order is the one that is told.
                    let all: Vec<_> = part.par_iter().map(|it| solve(it, sense, budget)).collect();
                    all.into_iter().collect::<Result<_, _>>().map(hand_over)
                })
            };
            limits.run_in_parts(py, work, receive)?;
        }
        Ok(answers)
    });
    Err(PyTypeError::new_err("the costs are of no known type"))
}

/// Thousands of new results would make Python look for cycles among all its objects, again and again.
/// `work` keeps the interpreter's lock, so no other thread sees the pause.
fn without_collecting<T>(py: Python<'_>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    let collector = py.import("gc")?;
    if !collector.call_method0("isenabled")?.is_truthy()? {
        return work();
    }
    collector.call_method0("disable")?;
    let result = work();
    collector.call_method0("enable")?;
    result
}

/// Each matrix after its number.
fn split<'a, C: Cost>(
    mut entries: &'a [C],
    shapes: &[(usize, usize, usize)],
) -> Result<Vec<(usize, Matrix<'a, C>)>, Error> {
    let next = |&(place, rows, columns): &(usize, usize, usize)| {
        let own = entries.split_off(..rows.saturating_mul(columns)).unwrap_or_default();
        Ok((place, Matrix::new(rows, columns, own)?))
    };
    shapes.iter().map(next).collect()
}

fn solve<C: Cost>(
    &(place, matrix): &(usize, Matrix<'_, C>),
    sense: Sense,
    budget: &Budget,
) -> Result<Assignment<C::Total>, Error> {
    budget.check(coin_core::Progress::new("matrices", place as u64))?;
    let best = matrix.assign(sense, budget).and_then(assigned);
    best.map_err(|error| error.reworded(|cause| format!("in matrix {place}, {cause}")))
}

/// The costs are in compressed rows.
#[pyfunction]
pub(crate) fn assign_sparse<'py>(
    kind: &Bound<'py, PyType>,
    width: usize,
    starts: PyReadonlyArray1<'py, usize>,
    columns: PyReadonlyArray1<'py, u32>,
    costs: &Bound<'py, PyAny>,
    maximize: bool,
    job: Option<&Bound<'py, PyAny>>,
) -> PyResult<Answer<'py>> {
    let (py, starts, columns) = (costs.py(), starts.as_slice()?, columns.as_slice()?);
    for_each_type!(costs, PyArray1, |costs| {
        let costs = costs.as_slice()?;
        let work = |budget: &Budget| {
            assigned(Sparse::new(width, starts, columns, costs)?.assign(sense(maximize), budget)?)
        };
        let is_small = costs.len() + starts.len() + width < SMALL_STACK;
        answer(kind, Limits::of(job)?.run(py, is_small, work)?)
    });
    Err(PyTypeError::new_err("the costs are of no known type"))
}

/// The first call takes a lock, so the module makes it before any thread could fork.
pub(crate) fn proof_name(py: Python<'_>) -> &Bound<'_, PyString> {
    intern!(py, "_proof")
}

fn sense(maximize: bool) -> Sense {
    if maximize { Sense::Maximize } else { Sense::Minimize }
}

fn assigned<T>(outcome: Outcome<T>) -> Result<Assignment<T>, Error> {
    match outcome {
        Outcome::Assigned(best) => Ok(best),
        Outcome::Stuck(stuck) => Err(Error::new(ErrorKind::NoSolution, stuck.to_string())),
    }
}

fn answer<'py, T: Copy>(kind: &Bound<'py, PyType>, best: Assignment<T>) -> PyResult<Answer<'py>>
where
    Numbers: From<Assignment<T>>,
{
    let (py, pairs) = (kind.py(), best.pairs());
    let mut indices = Vec::with_capacity(2 * pairs.len());
    indices.extend(pairs.iter().map(|pair| pair.0 as isize));
    indices.extend(pairs.iter().map(|pair| pair.1 as isize));
    let (rows, columns) = indices.split_at(pairs.len());
    let answer =
        kind.call1(((PyArray1::from_slice(py, rows), PyArray1::from_slice(py, columns)),))?;
    answer.setattr(proof_name(py), Proof(best.into()))?;
    Ok(answer)
}
