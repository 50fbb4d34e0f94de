use std::str::FromStr;

use coin_repeated::{Discount, Error, Exponent, Fraction, Pair, Payoffs, Strategy};

use crate::read;

fn refusal<T: FromStr<Err = Error>>(text: &str) -> String {
    text.parse::<T>().err().unwrap_or_else(|| panic!("{text} was accepted")).to_string()
}

#[test]
fn numbers_are_read_exactly() {
    for (text, value) in [
        ("0.9", "9/10"),
        (" -.50 ", "-1/2"),
        ("+3.", "3"),
        ("−2", "-2"),
        ("1e-3", "1/1000"),
        ("2.5E+2", "250"),
        ("1 / -3", "-1/3"),
        ("0.5/1.5", "1/3"),
        ("0.333333333333333333", "333333333333333333/1000000000000000000"),
    ] {
        assert_eq!(read::<Fraction>(text).to_string(), value);
    }
}

#[test]
fn malformed_and_absurd_numbers_are_refused() {
    for text in
        ["", ".", "-", "--1", "1_0", "1e", "e1", "1/2/3", "0,5", "1.2.3", "1.-2", "nan", "inf", "½"]
    {
        assert!(refusal::<Fraction>(text).contains("is not a number"), "{text}");
    }
    for text in ["1e999999999", "1e-999999999", "1e40", "1e-40", &"7".repeat(1 << 20)] {
        let message = refusal::<Fraction>(text);
        assert!(message.contains("more than 40 digits") && message.len() < 200);
    }
    assert!(refusal::<Fraction>("1/0").contains("divides by zero"));
    assert!(Fraction::new(1, 0).is_err());
    assert!(!refusal::<Fraction>("\x1b[31m").contains('\x1b'));
}

#[test]
fn values_outside_their_range_are_refused() {
    for text in ["0", "1", "-0.5", "1.5"] {
        assert!(refusal::<Discount>(text).contains("above 0 and below 1"));
    }
    for text in ["0", "-1", "1.000000000000000000001"] {
        assert!(refusal::<Exponent>(text).contains("above 0 and at most 1"));
    }
    assert!(Pair::new(read("5,3,1,0")).with_noise(read("1.1")).is_err());
    assert!(refusal::<Payoffs>("5,3,1").contains("four payoffs"));
    assert!(refusal::<Strategy>("1:1,2,0,0").contains("after only it passed is 2"));
    assert!(refusal::<Strategy>("1:1,0,0").contains("four chances"));
    assert!(refusal::<Strategy>("joss").contains("grim, tit-for-tat"));
}

#[test]
fn strategies_print_as_they_are_read() {
    assert_eq!(read::<Strategy>("1:1,0,1,0").to_string(), "tit-for-tat");
    assert_eq!(read::<Strategy>("0.5:1,0,1,0").to_string(), "1/2:1,0,1,0");
    for strategy in Strategy::named() {
        assert_eq!(read::<Strategy>(&strategy.to_string()), strategy);
    }
}
