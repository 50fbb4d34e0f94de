//! Plans in JSON. Numbers are taken as text, so that none passes through a float.

use std::ops::Range;

use coin_core::{Objective, Route, Transfer};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Claim, Expected, Sides, Spelling, round, several_cases, transfer};
use crate::plan_format::PLAN_VERSION;
use coin_table::chars::trim;
use coin_table::error::{ReadError, Result, count, quoted};
use coin_table::json::{content, fault};
use coin_table::number::{self, Mark, Number};
use coin_table::place::Place;

const FORM: &str =
    r#"a plan is one object, as in {"transfers":[{"from":"1","to":"2","amount":2}]}"#;

/// What every version has. A later one may give its transfers another form.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Envelope<'a> {
    #[serde(borrow)]
    version: Option<&'a RawValue>,
    #[serde(borrow)]
    status: Option<&'a RawValue>,
    #[serde(borrow)]
    case: Option<&'a RawValue>,
    #[serde(borrow)]
    transfers: Option<&'a RawValue>,
    #[serde(borrow)]
    cost: Option<&'a RawValue>,
    #[serde(borrow)]
    prices: Option<&'a RawValue>,
    #[serde(borrow)]
    sending_prices: Option<&'a RawValue>,
    #[serde(borrow)]
    receiving_prices: Option<&'a RawValue>,
    #[serde(borrow)]
    routes: Option<&'a RawValue>,
    #[serde(borrow)]
    minimize: Option<&'a RawValue>,
    #[serde(borrow)]
    per: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(expecting = "a transfer with from, to and amount")]
struct Step<'a> {
    #[serde(borrow)]
    from: &'a RawValue,
    #[serde(borrow)]
    to: &'a RawValue,
    #[serde(borrow)]
    amount: &'a RawValue,
    #[serde(borrow, default)]
    link: Option<&'a RawValue>,
    #[serde(borrow, default)]
    round: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Journey<'a> {
    #[serde(borrow)]
    amount: &'a RawValue,
    #[serde(borrow)]
    path: Vec<&'a RawValue>,
}

/// The whole file, in which errors find their places.
struct Json<'a>(&'a str);

pub(super) fn read(
    file: &str,
    range: Range<usize>,
    seats: &Sides,
    expected: Expected,
) -> Result<Vec<Claim>> {
    let (json, text) = (Json(file), file[range].trim_end_matches(['\x1a', '\r', '\n']));
    let (find, find_case) = (seats.finder(Spelling::Plain), expected.finder(Spelling::Plain));
    let transfers = |list: &str| -> Result<Vec<Transfer>> {
        let steps: Vec<Step> =
            serde_json::from_str(list).map_err(|error| json.refuse(&error, list))?;
        steps.iter().map(|step| json.transfer(step, &find)).collect()
    };
    if text.trim_start().starts_with('[') && expected.cases <= 1 {
        return Ok(vec![Claim { transfers: transfers(text)?, ..Claim::default() }]);
    }
    let envelopes = serde_json::Deserializer::from_str(text).into_iter();
    let envelopes: Vec<Envelope> =
        envelopes.collect::<serde_json::Result<_>>().map_err(|error| json.refuse(&error, text))?;
    if expected.is_any_one() && envelopes.len() > 1 {
        let second =
            serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().flatten().nth(1);
        return Err(several_cases().at(Place::of_part(file, second.map_or(text, RawValue::get))));
    }
    if envelopes.iter().any(|envelope| envelope.case.is_none())
        && envelopes.len() != expected.cases.max(1)
    {
        let cause = format!(
            "there are {} for {}",
            count(envelopes.len(), "plan"),
            count(expected.cases, "case")
        );
        return Err(ReadError::new(
            cause,
            "give one for each case in order, or give each its \"case\"",
        ));
    }
    let mut claims = vec![None; expected.cases.max(1)];
    for (position, envelope) in envelopes.iter().enumerate() {
        envelope.version.map(|version| json.value(version, check_version)).transpose()?;
        let label = envelope.case.filter(|_| !expected.is_any_one());
        let case = label.map_or(Ok(position), |label| json.value(label, &find_case))?;
        let has_no_solution = envelope.status.is_some_and(|status| content(status) == "infeasible");
        let claim = match envelope.transfers {
            Some(list) => Claim {
                transfers: transfers(list.get())?,
                prices: envelope.usable_prices(),
                cost: envelope.cost.and_then(|it| Number::parse(&content(it), Mark::Point).ok()),
                routes: envelope.routes(&find, seats.count),
                objective: envelope.objective().unwrap_or_default(),
            },
            None if has_no_solution && !expected.is_any_one() => Claim::default(),
            None => return Err(ReadError::new("there is no list of \"transfers\"", FORM)),
        };
        if claims[case].replace(claim).is_some() {
            return Err(ReadError::new(
                format!("plan {} repeats a case", position + 1),
                "keep one plan for each",
            ));
        }
    }
    Ok(claims.into_iter().map(Option::unwrap_or_default).collect())
}

impl Envelope<'_> {
    fn objective(&self) -> Option<Objective> {
        Objective::named(&content(self.minimize?), self.per.map(content).as_deref()).ok()
    }

    /// Most objectives ignore routes, so unreadable ones are no error here. They become one route to
    /// a seat that does not exist, which fails wherever routes count.
    fn routes(&self, find: impl Fn(&str, usize) -> Result<usize>, seats: usize) -> Vec<Route> {
        let astray = || self.routes.and_then(|_| Route::along(vec![0, seats], 1));
        self.usable_routes(find).unwrap_or_else(|| astray().into_iter().collect())
    }

    fn usable_routes(&self, find: impl Fn(&str, usize) -> Result<usize>) -> Option<Vec<Route>> {
        let journeys: Vec<Journey> = serde_json::from_str(self.routes?.get()).ok()?;
        let route = |journey: &Journey| {
            let path = journey.path.iter().map(|seat| find(trim(&content(seat)), 0).ok());
            Route::along(
                path.collect::<Option<_>>()?,
                number::whole(&content(journey.amount)).ok()?,
            )
        };
        journeys.iter().map(route).collect()
    }

    fn usable_prices(&self) -> Option<Vec<Number>> {
        let list = |prices: Option<&RawValue>| -> Option<Vec<Number>> {
            let prices: Vec<&RawValue> = serde_json::from_str(prices?.get()).ok()?;
            prices
                .into_iter()
                .map(|price| Number::parse(&content(price), Mark::Point).ok())
                .collect()
        };
        match (list(self.sending_prices), list(self.receiving_prices)) {
            (Some(sending), Some(receiving)) if sending.len() == receiving.len() => {
                Some([sending, receiving].concat())
            }
            _ => list(self.prices),
        }
    }
}

impl Json<'_> {
    /// The error of parsing `part` of the file.
    fn refuse(&self, error: &serde_json::Error, part: &str) -> ReadError {
        let (cause, place) = fault(error, self.0, part.as_ptr().addr() - self.0.as_ptr().addr());
        ReadError::new(format!("this JSON is not a plan: {cause}"), FORM).at(place)
    }

    /// Reads a string or a number, and gives any error its place.
    fn value<T>(&self, value: &RawValue, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        read(trim(&content(value))).map_err(|error| error.at(Place::of_part(self.0, value.get())))
    }

    fn transfer(
        &self,
        step: &Step,
        find: impl Fn(&str, usize) -> Result<usize>,
    ) -> Result<Transfer> {
        let ends = [
            self.value(step.from, |name| find(name, 0))?,
            self.value(step.to, |name| find(name, 1))?,
        ];
        let amount = self.value(step.amount, number::whole)?;
        let transfer = match step.link {
            None => transfer(ends, amount, None),
            Some(link) => {
                self.value(link, |link| transfer(ends, amount, Some(number::whole(link)?)))
            }
        };
        Ok(transfer?.with_round(step.round.map_or(0, |value| round(trim(&content(value))))))
    }
}

fn check_version(version: &str) -> Result<()> {
    if number::whole(version).is_ok_and(|version: u64| (1..=PLAN_VERSION).contains(&version)) {
        return Ok(());
    }
    let cause =
        format!("the plan has version {}, and the latest known is {PLAN_VERSION}", quoted(version));
    Err(ReadError::new(cause, "read it with the release that wrote it"))
}
