//! Tables and a [`Spec`] to instances: roles, joins, cases, and every doubt about a reading.
//!
//! Input with one sensible reading gets it, with a note where something was inferred. Input with two
//! is refused, and the error names the option for each.
//!
//! ```
//! use coin_model::{Input, Source, Spec};
//!
//! let stock = Source::bytes("stock.csv", "sku,name,holding\nhat,A,2\nhat,B,0\nboot,B,3\n");
//! let matrix = Source::bytes("km.csv", ",A,B\nA,0,7\nB,7,0\n");
//! let spec = Spec { by: vec!["sku".into()], ..Spec::default() };
//! let boots = Input::new(stock).with_matrix(matrix).cases(&spec)?.nth(1).unwrap()?;
//! assert_eq!((boots.key(), boots.instance()?.holdings()), (&["boot".to_owned()][..], &[0, 3][..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod case;
mod cases;
mod context;
mod details;
mod directory;
mod doubts;
mod goal;
mod groups;
mod input;
mod keys;
mod links;
mod matrix;
mod positions;
mod problem;
mod reading;
pub mod role;
mod seats;
pub mod spec;
mod step;
mod survey;
mod template;
mod vocabulary;
mod wiring;

pub use block::read_costs;
pub use case::Case;
pub use cases::{Cases, LeastCost, Solver};
pub use coin_table::{Column, ReadError, Source, Value};
pub use context::Purpose;
pub use directory::Directory;
pub use doubts::{refuse_count, two_readings};
pub use input::Input;
pub use links::read_pairs;
pub use reading::unused_note;
pub use seats::{Holdings, read_holdings, shows_table};
pub use spec::{Layout, Spec};
