//! Between the arguments and the typed options of the libraries.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use coin_io::spec::{Choice, Parse};

/// Takes any word of a choice, and shows each with its help.
pub(crate) fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    choice_among::<T>(|_| true)
}

/// As [`choice`], for a command that takes only some.
pub(crate) fn choice_among<T: Choice>(is_taken: fn(T) -> bool) -> impl TypedValueParser<Value = T> {
    let taken = T::ALL.iter().filter(|(value, ..)| is_taken(*value));
    PossibleValuesParser::new(taken.map(|&(_, word, help)| PossibleValue::new(word).help(help)))
        .try_map(|word| T::parse(&word))
}

/// Copies each of these arguments to the option of its name, if it was given.
macro_rules! overlay {
    ($arguments:expr => $options:expr; $($name:ident),+) => {
        $($crate::instance::copy_if_given(&$arguments.$name, &mut $options.$name);)+
    };
}
pub(crate) use overlay;

pub(crate) fn copy_if_given<T: Clone + Default + PartialEq>(argument: &T, option: &mut T) {
    if *argument != T::default() {
        option.clone_from(argument);
    }
}
