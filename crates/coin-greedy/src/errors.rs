//! Why a method turns an instance down.

pub(crate) use coin_core::internal::cost_overflow;
use coin_core::{Error, ErrorKind, Feature, Instance};

/// `method` needs `shape`, but the instance differs as `fault` says.
pub(crate) fn wrong_shape(method: &str, shape: &str, fault: &str) -> Error {
    let message = format!("the {method} method needs {shape}, but {fault}");
    Error::new(ErrorKind::Unsupported, message)
}

/// What the methods for exact targets know.
pub(crate) fn require_exact(method: &str, instance: &Instance<'_>) -> Result<(), Error> {
    let known = [Feature::Capacities, Feature::Limits];
    instance.require_features(format_args!("the {method} method"), &known)
}
