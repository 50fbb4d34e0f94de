//! The native part of the Python package: tables in, and plans out.
//!
//! The Python layer turns frames and arrays into typed columns, and documents everything. This layer
//! copies them, but for the arrays of `assign` and `transport`, and runs the libraries while other Python threads go on.

mod assign;
mod couple;
mod failure;
mod flow;
mod game;
mod job;
mod plans;
mod repeat;
mod rules;
mod solve;
mod source;
mod worker;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    worker::prepare_for_forks(module.py());
    assign::proof_name(module.py());
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<plans::Plans>()?;
    module.add_function(wrap_pyfunction!(solve::solve, module)?)?;
    module.add_function(wrap_pyfunction!(solve::verify, module)?)?;
    module.add_class::<assign::Proof>()?;
    module.add_class::<couple::Coupling>()?;
    module.add_function(wrap_pyfunction!(assign::assign, module)?)?;
    module.add_function(wrap_pyfunction!(assign::assign_each, module)?)?;
    module.add_function(wrap_pyfunction!(assign::assign_sparse, module)?)?;
    module.add_function(wrap_pyfunction!(couple::couple, module)?)?;
    module.add_function(wrap_pyfunction!(couple::cost_on_line, module)?)?;
    module.add_function(wrap_pyfunction!(flow::flow, module)?)?;
    module.add_function(wrap_pyfunction!(game::game, module)?)?;
    module.add_function(wrap_pyfunction!(rules::game_of_function, module)?)?;
    module.add_function(wrap_pyfunction!(repeat::pair, module)?)?;
    module.add_function(wrap_pyfunction!(repeat::evolve, module)?)?;
    module.add_function(wrap_pyfunction!(repeat::pact, module)?)
}
