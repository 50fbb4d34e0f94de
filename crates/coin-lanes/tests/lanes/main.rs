//! The search, the bound and the exact flows, against trying every plan and on larger cases.

mod large;
mod messages;
mod small;
