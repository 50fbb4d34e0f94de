//! Tables as spreadsheets save them: a header below any titles, and rows between extra lines.

pub mod extras;
pub mod grid;
mod header;
mod marks;
mod numbers;
mod records;
pub mod row_names;
mod rows;
mod shares;

pub use marks::Marks;
pub use numbers::{NumberColumn, Numbers};
pub use records::Records;
pub use rows::{Filter, Table};
