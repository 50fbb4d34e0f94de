//! A map: a dot for each seat, sized by its change, and an arrow for each flow.
//!
//! A `Survey` says what to show, `marks` places it in a frame, and `paint` makes the shapes.

mod labels;
mod legend;
mod marks;
mod paint;
mod survey;
mod symbols;

pub(crate) use self::paint::drawing;
pub(crate) use self::survey::{Site, Survey};
