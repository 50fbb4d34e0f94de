//! What the Python layer hands over for each table, copied so that it outlives the call.

use std::io::Cursor;
use std::path::PathBuf;

use coin_io::{Column, ReadError, Source, Value};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyString};

/// A file, text, or cells in memory, with the name of the argument that gave it.
pub(crate) struct Given {
    name: String,
    body: Body,
}

enum Body {
    Path(PathBuf),
    Text(String),
    Columns(Vec<(String, Column<'static>)>),
    Grid(usize, Column<'static>),
    Tableau([Column<'static>; 3]),
}

impl Given {
    /// Takes a tuple of a kind, a name, and what that kind needs.
    pub(crate) fn of(tuple: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (kind, name, content): (String, String, Bound<'_, PyAny>) = tuple.extract()?;
        let part = |index: usize| column(&content.get_item(index)?);
        let body = match &*kind {
            "path" => Body::Path(content.extract()?),
            "text" => Body::Text(content.extract()?),
            "grid" => Body::Grid(content.get_item(0)?.extract()?, part(1)?),
            "tableau" => Body::Tableau([part(0)?, part(1)?, part(2)?]),
            "columns" => {
                let columns: Vec<(String, Bound<'_, PyAny>)> = content.extract()?;
                let typed =
                    columns.into_iter().map(|(header, cells)| Ok((header, column(&cells)?)));
                Body::Columns(typed.collect::<PyResult<_>>()?)
            }
            _ => return Err(PyValueError::new_err(format!("{kind} is no kind of source"))),
        };
        Ok(Self { name, body })
    }

    pub(crate) fn path(&self) -> Option<&PathBuf> {
        if let Body::Path(path) = &self.body { Some(path) } else { None }
    }

    pub(crate) fn open(self, encoding: Option<&str>) -> Result<Source<'static>, ReadError> {
        match self.body {
            Body::Path(path) => {
                encoding.into_iter().try_fold(Source::open(path)?, Source::with_encoding)
            }
            Body::Text(text) => Ok(Source::reader(&self.name, Cursor::new(text))),
            Body::Columns(columns) => Source::columns(&self.name, columns),
            Body::Grid(width, cells) => Source::grid(&self.name, width, cells),
            Body::Tableau([supply, demand, costs]) => {
                Source::tableau(&self.name, supply, demand, costs)
            }
        }
    }
}

/// Copies a contiguous array of int64, float64 or float32, or else any sequence.
pub(crate) fn column(cells: &Bound<'_, PyAny>) -> PyResult<Column<'static>> {
    if let Ok(array) = cells.extract::<PyReadonlyArray1<'_, i64>>() {
        return Ok(Column::Integers(
            coin_table::huge_pages::copy_to_huge_pages(array.as_slice()?).into(),
        ));
    }
    if let Ok(array) = cells.extract::<PyReadonlyArray1<'_, f64>>() {
        return Ok(Column::Floats(array.as_slice()?.to_vec().into()));
    }
    if let Ok(array) = cells.extract::<PyReadonlyArray1<'_, f32>>() {
        return Ok(Column::Singles(array.as_slice()?.to_vec().into()));
    }
    cells.try_iter()?.map(|cell| value(&cell?)).collect::<PyResult<_>>().map(Column::Values)
}

/// The most that is kept of a cell that is neither text nor a number, such as a list.
const OBJECT_BYTES: usize = 1000;

fn value(cell: &Bound<'_, PyAny>) -> PyResult<Value<'static>> {
    if cell.is_none() {
        return Ok(Value::Empty);
    }
    if cell.is_instance_of::<PyFloat>() {
        return cell.extract().map(Value::Float);
    }
    let is_text = cell.is_instance_of::<PyString>() || cell.is_instance_of::<PyBool>();
    if !is_text && let Ok(whole) = cell.extract() {
        return Ok(Value::Integer(whole));
    }
    let mut text = cell.str()?.to_cow()?.into_owned();
    if is_text {
        return Ok(Value::Text(text.into()));
    }
    // A `Decimal`, a `Fraction` or one of NumPy's floats. As text, 1.250 could be in the thousands.
    if cell.hasattr("as_integer_ratio")? {
        let is_missing = text.eq_ignore_ascii_case("nan");
        return Ok(if is_missing { Value::Empty } else { Value::Decimal(text.into()) });
    }
    text.truncate(text.floor_char_boundary(OBJECT_BYTES));
    Ok(Value::Text(text.into()))
}
