//! Options as a job file or another language gives them.

use std::collections::BTreeMap;

use coin_core::Decimal;
use coin_table::Mapping;
use serde::{Deserialize, Deserializer, de};

use super::values::{Assignment, Parse};

/// A value of any format that `serde` reads. A float counts as its shortest decimal form.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Given {
    /// No value, which leaves the option at its default.
    Nothing,
    /// `true` or `false`.
    Switch(bool),
    /// A whole number.
    Whole(i64),
    /// Any other number.
    Float(f64),
    /// Text, which may be an exact number too.
    Text(String),
    /// Several values.
    List(Vec<Given>),
    /// Values by name.
    Map(BTreeMap<String, Given>),
}

impl Given {
    fn text(self) -> Result<String, String> {
        match self {
            Self::Whole(number) => Ok(number.to_string()),
            Self::Float(number) => Ok(number.to_string()),
            Self::Text(text) => Ok(text),
            _ => Err("give a number or a word".into()),
        }
    }

    fn number(self) -> Result<Decimal, String> {
        match self {
            Self::Whole(number) => Ok(number.into()),
            other => other.parse(),
        }
    }

    fn parse<T: Parse>(self) -> Result<T, String> {
        match self {
            Self::List(items) => {
                let numbers: Result<_, _> = items.into_iter().map(Self::number).collect();
                T::of_numbers(Vec::new()).and_then(|_| T::of_numbers(numbers?))
            }
            other => T::parse(&other.text()?),
        }
    }
}

/// The type of a field of [`Spec`](super::Spec), or of a like struct of options.
pub trait Field: Default {
    /// Converts a value other than [`Given::Nothing`]. The error says what to give instead.
    fn of(given: Given) -> Result<Self, String>;
}

/// For `#[serde(deserialize_with = "field")]`.
///
/// # Errors
/// If the option does not take this value.
pub fn field<'de, D: Deserializer<'de>, T: Field>(source: D) -> Result<T, D::Error> {
    match Given::deserialize(source)? {
        Given::Nothing => Ok(T::default()),
        given => T::of(given).map_err(de::Error::custom),
    }
}

impl Field for bool {
    fn of(given: Given) -> Result<Self, String> {
        match given {
            Given::Switch(is_on) => Ok(is_on),
            _ => Err("give true or false".into()),
        }
    }
}

impl<T: Parse> Field for Option<T> {
    fn of(given: Given) -> Result<Self, String> {
        given.parse().map(Some)
    }
}

/// One value, a list of them, or for `KEY=VALUE` a map.
impl<T: Parse> Field for Vec<T> {
    fn of(given: Given) -> Result<Self, String> {
        match given {
            Given::List(items) => items.into_iter().map(Given::parse).collect(),
            Given::Map(pairs) => {
                let parse =
                    |(key, value): (String, Given)| T::parse(&format!("{key}={}", value.text()?));
                pairs.into_iter().map(parse).collect()
            }
            one => Ok(vec![one.parse()?]),
        }
    }
}

impl Field for Mapping {
    fn of(given: Given) -> Result<Self, String> {
        let Given::Map(roles) = given else {
            return Err("give a header for each role, by the role's name".into());
        };
        let assignments = roles.into_iter().map(|(role, header)| match header {
            Given::Nothing => Assignment::new(&role, ""),
            header => Assignment::new(&role, &header.text()?),
        });
        Assignment::collect(assignments.collect::<Result<Vec<_>, _>>()?)
    }
}
