//! From the arguments that describe an instance to its cases.

mod arguments;
mod files;
mod options;
mod setup;
mod values;

pub(crate) use self::arguments::{keep_negative_list_a_value, spaced_list};
pub(crate) use self::files::open;
pub(crate) use self::options::InstanceArgs;
pub(crate) use self::setup::Setup;
pub(crate) use self::values::{choice, choice_among, copy_if_given, overlay};
