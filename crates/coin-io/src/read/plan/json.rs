//! Plans in JSON. Numbers are taken as text, so that none passes through a float.

use std::ops::Range;

use coin_core::{Objective, Route};
use coin_table::chars::trim;
use coin_table::error::{ReadError, Result, count, quoted};
use coin_table::json::{content, fault};
use coin_table::number::{self, Mark, Number};
use coin_table::place::Place;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::claims::{Claims, LaneClaim, Line, Stated};
use super::keys::several_cases;
use super::names::Spelling;
use super::stored::StoredPlans;
use super::subject::{Subject, round, transfer};
use crate::plan_format::PLAN_VERSION;

const FORM: &str =
    r#"a plan is one object, as in {"transfers":[{"from":"1","to":"2","amount":2}]}"#;

type Field<'a> = Option<&'a RawValue>;

/// What every version has. A later one may give its transfers another form.
#[derive(Default, Deserialize)]
#[serde(expecting = "an object", bound(deserialize = "'de: 'a"))]
struct Envelope<'a> {
    version: Field<'a>,
    status: Field<'a>,
    case: Field<'a>,
    transfers: Field<'a>,
    cost: Field<'a>,
    moving_cost: Field<'a>,
    vehicle_cost: Field<'a>,
    penalty: Field<'a>,
    r#final: Field<'a>,
    short: Field<'a>,
    shipments: Field<'a>,
    lanes: Field<'a>,
    cases: Field<'a>,
    prices: Field<'a>,
    sending_prices: Field<'a>,
    receiving_prices: Field<'a>,
    routes: Field<'a>,
    minimize: Field<'a>,
    per: Field<'a>,
}

/// A transfer or a shipment.
#[derive(Deserialize)]
#[serde(expecting = "a transfer with from, to and amount", bound(deserialize = "'de: 'a"))]
struct Step<'a> {
    case: Field<'a>,
    from: &'a RawValue,
    to: &'a RawValue,
    amount: &'a RawValue,
    link: Field<'a>,
    round: Field<'a>,
    unit_cost: Field<'a>,
    cost: Field<'a>,
}

#[derive(Deserialize)]
#[serde(expecting = "a lane with from and to", bound(deserialize = "'de: 'a"))]
struct Lane<'a> {
    from: &'a RawValue,
    to: &'a RawValue,
    vehicles: Field<'a>,
    weight: Field<'a>,
    cost: Field<'a>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Journey<'a> {
    amount: &'a RawValue,
    path: Vec<&'a RawValue>,
}

struct Reader<'a> {
    /// The whole file, in which errors find their places.
    file: &'a str,
    subject: &'a Subject,
    find_seat: &'a dyn Fn(&str, usize) -> Result<usize>,
    find_case: &'a dyn Fn(&[&str]) -> Result<usize>,
    plans: StoredPlans,
}

pub(super) fn read(file: &str, range: Range<usize>, subject: &Subject) -> Result<StoredPlans> {
    let (text, keys) = (file[range].trim_end_matches(['\x1a', '\r', '\n']), &subject.keys);
    let (find_seat, find_case) =
        (&subject.seats.finder(Spelling::Plain), &keys.finder(Spelling::Plain));
    let mut reader =
        Reader { file, subject, find_seat, find_case, plans: StoredPlans::new(keys.count) };
    let envelopes = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text)
            .map(|transfers| vec![Envelope { transfers, ..Envelope::default() }]),
        false => serde_json::Deserializer::from_str(text).into_iter().collect(),
    };
    let envelopes: Vec<Envelope> = envelopes.map_err(|error| reader.refuse(&error, text))?;
    if keys.is_any_one() && envelopes.len() > 1 {
        let second =
            serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().flatten().nth(1);
        return Err(several_cases().at(Place::of_part(file, second.map_or(text, RawValue::get))));
    }
    let mut is_read = vec![false; reader.plans.cases.len()];
    for (position, envelope) in envelopes.iter().enumerate() {
        envelope.version.map(|version| reader.value(version, check_version)).transpose()?;
        let steps: Vec<Step> = match envelope.transfers {
            Some(list) => reader.list(list)?,
            None if envelope.is_infeasible() && !keys.is_any_one() => Vec::new(),
            None => return Err(ReadError::new("there is no list of \"transfers\"", FORM)),
        };
        let is_for_all = envelopes.len() == 1 && steps.iter().all(|step| step.case.is_some());
        let case = match reader.case(envelope.case)? {
            None if envelopes.len() == is_read.len() => Some(position),
            None if !is_for_all => {
                let [plans, cases] = [count(envelopes.len(), "plan"), count(keys.count, "case")];
                let fix = "give one for each case in order, or give each its \"case\"";
                return Err(ReadError::new(format!("there are {plans} for {cases}"), fix));
            }
            case => case,
        };
        if case.is_some_and(|case| std::mem::replace(&mut is_read[case], true)) {
            let cause = format!("plan {} repeats a case", position + 1);
            return Err(ReadError::new(cause, "keep one plan for each"));
        }
        for step in &steps {
            let (case, line) = reader.line(step, case)?;
            reader.plans.push(case, line);
        }
        reader.read_claims(envelope, case)?;
    }
    Ok(reader.plans)
}

impl Envelope<'_> {
    fn is_infeasible(&self) -> bool {
        self.status.is_some_and(|status| content(status) == "infeasible")
    }

    fn read_endings(&self, claims: &mut Claims) {
        [claims.finals, claims.shorts] =
            [self.r#final, self.short].map(|it| numbers(it, Stated::literal));
    }

    fn objective(&self) -> Option<Objective> {
        use Objective::{Cost, Rounds, RoundsPerSeat, Squares, Transfers};
        let rounds =
            if self.per.is_some_and(|per| content(per) == "seat") { RoundsPerSeat } else { Rounds };
        let name = content(self.minimize?);
        [Cost, Transfers, rounds, Squares].into_iter().find(|objective| objective.name() == name)
    }

    fn prices(&self) -> Option<Vec<Number>> {
        let list = |prices| numbers(prices, |price| Number::parse(price, Mark::Point).ok());
        match (list(self.sending_prices), list(self.receiving_prices)) {
            (Some(sending), Some(receiving)) if sending.len() == receiving.len() => {
                Some([sending, receiving].concat())
            }
            _ => list(self.prices),
        }
    }
}

/// A list that cannot be read so is left out.
fn numbers<T>(list: Field<'_>, read: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    let items: Vec<&RawValue> = serde_json::from_str(list?.get()).ok()?;
    items.into_iter().map(|item| read(&content(item))).collect()
}

fn stated(field: Field<'_>) -> Option<Stated> {
    Stated::literal(trim(&content(field?)))
}

impl Reader<'_> {
    /// All but the transfers, of one case or else of all.
    fn read_claims(&mut self, envelope: &Envelope<'_>, case: Option<usize>) -> Result<()> {
        if let Some(case) = case {
            let (routes, plan) = (self.routes(envelope.routes), &mut self.plans.cases[case]);
            (plan.prices, plan.routes) = (envelope.prices(), routes);
            plan.objective = envelope.objective().unwrap_or_default();
            plan.claims.cost = stated(envelope.cost);
            envelope.read_endings(&mut plan.claims);
        } else {
            self.plans.cost = stated(envelope.cost);
        }
        self.plans.parts =
            [envelope.moving_cost, envelope.vehicle_cost, envelope.penalty].map(stated);
        for ending in self.optional_list::<Envelope>(envelope.cases)?.into_iter().flatten() {
            if let Some(case) = self.case(ending.case)? {
                ending.read_endings(&mut self.plans.cases[case].claims);
            }
        }
        if let Some(shipments) = self.optional_list::<Step>(envelope.shipments)? {
            let cases = case.map_or(0..self.plans.cases.len(), |case| case..case + 1);
            self.plans.cases[cases]
                .iter_mut()
                .for_each(|it| it.claims.shipments = Some(Vec::new()));
            for shipment in &shipments {
                let (case, line) = self.line(shipment, case)?;
                self.plans.cases[case].claims.shipments.get_or_insert_default().push(line);
            }
        }
        if let Some(lanes) = self.optional_list::<Lane>(envelope.lanes)? {
            let claims = lanes.iter().map(|lane| {
                let figures = [lane.vehicles, lane.weight, lane.cost].map(stated);
                Ok(LaneClaim { ends: self.ends([lane.from, lane.to])?, figures })
            });
            self.plans.lanes = Some(claims.collect::<Result<_>>()?);
        }
        Ok(())
    }

    /// Most objectives ignore routes, so unreadable ones are no error here. They become one route to
    /// a seat that does not exist, which fails wherever routes count.
    fn routes(&self, list: Field<'_>) -> Vec<Route> {
        let Some(list) = list else { return Vec::new() };
        let route = |journey: &Journey| {
            let path =
                journey.path.iter().map(|seat| (self.find_seat)(trim(&content(seat)), 0).ok());
            let amount = self.subject.read_amount(&content(journey.amount)).ok()?;
            Route::along(path.collect::<Option<_>>()?, amount)
        };
        let journeys = serde_json::from_str::<Vec<Journey>>(list.get()).ok();
        let routes = journeys.and_then(|journeys| journeys.iter().map(route).collect());
        routes.unwrap_or_else(|| Vec::from_iter(Route::along(vec![0, self.subject.seats.count], 1)))
    }

    /// The error of parsing `part` of the file.
    fn refuse(&self, error: &serde_json::Error, part: &str) -> ReadError {
        let (cause, place) =
            fault(error, self.file, part.as_ptr().addr() - self.file.as_ptr().addr());
        ReadError::new(format!("this JSON is not a plan: {cause}"), FORM).at(place)
    }

    fn list<'v, T: Deserialize<'v>>(&self, list: &'v RawValue) -> Result<Vec<T>> {
        serde_json::from_str(list.get()).map_err(|error| self.refuse(&error, list.get()))
    }

    /// A field that is no list, such as a count under the same name, claims nothing.
    fn optional_list<'v, T: Deserialize<'v>>(&self, field: Field<'v>) -> Result<Option<Vec<T>>> {
        field.filter(|it| it.get().starts_with('[')).map(|list| self.list(list)).transpose()
    }

    /// Reads a string or a number, and gives any error its place.
    fn value<T>(&self, value: &RawValue, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        read(trim(&content(value)))
            .map_err(|error| error.at(Place::of_part(self.file, value.get())))
    }

    fn case(&self, field: Field<'_>) -> Result<Option<usize>> {
        let Some(key) = field.filter(|_| !self.subject.keys.is_any_one()) else { return Ok(None) };
        let values = self.optional_list(field)?.unwrap_or_else(|| vec![key]);
        let values: Vec<_> = values.into_iter().map(content).collect();
        let values: Vec<&str> = values.iter().map(|value| trim(value)).collect();
        self.value(key, |_| (self.find_case)(&values)).map(Some)
    }

    fn ends(&self, [from, to]: [&RawValue; 2]) -> Result<[usize; 2]> {
        let seat = |value, end| self.value(value, |name| (self.find_seat)(name, end));
        Ok([seat(from, 0)?, seat(to, 1)?])
    }

    /// A step with its case, which is that of its plan unless it names one.
    fn line(&self, step: &Step<'_>, case: Option<usize>) -> Result<(usize, Line)> {
        let Some(case) = self.case(step.case)?.or(case) else {
            let error =
                ReadError::new("this does not say which case it is for", "add its \"case\"");
            return Err(error.at(Place::of_part(self.file, step.from.get())));
        };
        let ends = self.ends([step.from, step.to])?;
        let amount = self.value(step.amount, |amount| self.subject.read_amount(amount))?;
        let transfer = match step.link {
            None => transfer(ends, amount, None),
            Some(link) => {
                self.value(link, |link| transfer(ends, amount, Some(number::whole(link)?)))
            }
        };
        let transfer = transfer?.with_round(step.round.map_or(0, |it| round(trim(&content(it)))));
        Ok((case, Line { transfer, unit_cost: stated(step.unit_cost), cost: stated(step.cost) }))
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
