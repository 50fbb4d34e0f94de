//! Why there is no plan: the product that has none by itself, or the rule that is in the way.

use coin_core::internal::{count, flag};
use coin_core::{Budget, Error, ErrorKind, Problem};

use crate::model::{Lanes, Model, Rule};
use crate::run::first_plan;

/// The error for a problem that is proved to have no plan.
pub(crate) fn explain(problem: &Problem, budget: &Budget) -> Error {
    for product in problem.products() {
        match coin_flow::solve(product.instance(), budget) {
            Err(error) if error.kind() == ErrorKind::NoSolution => return product.blamed(error),
            _ => {}
        }
    }
    let rules: Vec<Rule> = Rule::ALL.into_iter().filter(|rule| rule.is_in(problem)).collect();
    let products = 0..problem.products().len();
    let lanes = Lanes::chosen(problem, products.clone(), budget);
    let without = |waived: &[Rule]| {
        let model =
            Model::new(problem, products.clone(), lanes.as_ref().ok()?, waived, budget).ok()?;
        first_plan(&model, budget)
    };
    let alone = rules.iter().find_map(|&rule| Some((rule, without(&[rule])?)));
    let cause = match alone {
        Some((rule, totals)) => {
            let example = match rule {
                Rule::MaxMoved => {
                    format!(" that moves {}", problem.instance(0).amount(totals.moved))
                }
                Rule::MaxLanes => format!(" on {}", count(totals.lanes, "lane")),
                _ => String::new(),
            };
            format!("{} is in the way: without it, there is a plan{example}", rule.name())
        }
        // A short search that finds nothing proves nothing, so the links are not blamed for it.
        None if !rules.is_empty() => {
            let names: Vec<String> = rules.iter().map(|rule| rule.name()).collect();
            let names = names.join(", ");
            match without(&rules) {
                Some(_) => format!("these are in the way together: {names}"),
                None => format!("those in force are {names}"),
            }
        }
        None => "the links cannot serve every seat".into(),
    };
    let cure = match problem.is_best_effort() {
        true => String::new(),
        false => format!(
            "; {} and {} put a price on what stays short and over",
            flag("shortage"),
            flag("excess")
        ),
    };
    Error::new(ErrorKind::NoSolution, format!("no plan keeps all the rules, and {cause}{cure}"))
}

/// The error for a search that has ended with nothing.
pub(crate) fn undecided() -> Error {
    let message = format!(
        "the search found neither a plan nor a proof that there is none; raise {}, or let seats end \
         short and over at a price with {} and {}",
        flag("effort"),
        flag("shortage"),
        flag("excess"),
    );
    Error::new(ErrorKind::SizeLimit, message)
}
