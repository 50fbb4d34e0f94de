//! The user's amounts and words.

use coin_core::internal::{flag, quoted, verbatim};
use coin_core::{
    CostShift, Decimal, ErrorKind, Goal, Instance, Message, Targets, Topology, Transfer, Words,
    verify,
};

fn number(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[test]
fn nouns_have_both_forms() {
    let forms = |noun: &coin_core::Noun| format!("{} {}", noun.singular(), noun.plural());
    for (unit, both) in [
        ("bikes", "bike bikes"),
        ("boxes", "box boxes"),
        ("batteries", "battery batteries"),
        ("ties", "tie ties"),
        ("kg", "kg kg"),
        ("glass", "glass glass"),
        ("loaf, loaves", "loaf loaves"),
    ] {
        assert_eq!(forms(Words::default().with_unit(unit).unit()), both);
    }
    for (place, both) in
        [("shops", "shop shops"), ("branch", "branch branches"), ("bay", "bay bays")]
    {
        assert_eq!(forms(Words::default().with_place(place).place()), both);
    }
}

#[test]
fn a_message_keeps_the_users_own_text() {
    let words = Words::default().with_unit("seats").with_place("office");
    let (name, cell, option) = (verbatim("coin seat"), quoted("a \"seat\" coin"), flag("seat"));
    let text = format!(
        "Seats: a seat, {name}, has 2 coins in {cell}; see seats.csv, {option} or coin solve"
    );
    assert_eq!(
        Message::from(text).in_words(&words).to_string(),
        r#"Offices: an office, coin seat, has 2 seats in "a \"seat\" coin"; see seats.csv, `seat` or coin solve"#
    );
}

#[test]
fn amounts_count_steps_and_costs_are_per_whole_coin() {
    let line =
        Topology::line(2).unwrap().with_costs(vec![15]).unwrap().with_cost_decimals(1).unwrap();
    let build =
        |held| Instance::builder(line.clone(), vec![held, 0]).with_step(number("0.25")).build();
    let (instance, transfer) = (build(6).unwrap(), Transfer::new(0, 1, 3).with_link(0));
    let cost = verify(&instance, [transfer], None).unwrap().cost();
    assert_eq!(instance.total_cost(cost), number("1.125"));
    assert_eq!(instance.transfer_costs(transfer), [number("1.5"), number("1.125")]);
    assert_eq!([instance.steps(number("0.75")), instance.steps(number("0.8"))], [Some(3), None]);
    let refusal = verify(&instance, [Transfer::new(0, 1, 7)], None).unwrap_err();
    assert_eq!(refusal.to_string(), "seat 1 holds 1.5 coins and cannot send 1.75");
    assert!(
        build(5)
            .unwrap_err()
            .to_string()
            .starts_with("1.25 coins do not divide among 2 seats (0.25")
    );
}

#[test]
fn a_total_that_the_step_takes_past_128_bits_is_refused() {
    let line = Topology::line(2).unwrap().with_costs(vec![1 << 62]).unwrap();
    let instance =
        Instance::builder(line, vec![1 << 62, 0]).with_step(1000.into()).build().unwrap();
    let refusal = verify(&instance, [Transfer::new(0, 1, 1 << 61)], None).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Overflow);
}

#[test]
fn a_shift_needs_a_fixed_number_of_moves() {
    let build = |goal, shift| {
        let tableau = Topology::tableau(1, 2, [Some(0), Some(4)]).unwrap();
        Instance::builder(tableau, vec![1, 0, 0]).with_goal(goal).with_cost_shift(shift).build()
    };
    let assigned = || Goal::between(vec![0], vec![Some(0), Some(1), Some(1)]);
    let total = |shift| build(assigned(), shift).unwrap().total_cost(4);
    assert_eq!(
        [CostShift::Plus((-9).into()), CostShift::Minus(9.into())].map(total),
        [(-5).into(), 5.into()]
    );
    let free = build(Goal::at_least(Targets::given(vec![0, 0, 0])), CostShift::Plus((-9).into()));
    assert_eq!(free.unwrap_err().kind(), ErrorKind::InvalidInput);
}
