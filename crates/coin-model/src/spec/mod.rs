//! Every option that shapes a problem, typed.

mod choices;
mod fields;
mod options;
mod validate;
mod values;

pub use choices::{Alike, Choice, Layout, MatrixRows, Unmatched};
pub use coin_table::{Hidden, Mapping, Mark};
pub use fields::{Field, Given, field};
pub use options::Spec;
pub use validate::Files;
pub use values::{Assignment, Condition, Costs, Parse, Target};
