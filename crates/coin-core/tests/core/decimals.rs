//! Exact decimals.

use coin_core::Decimal;

#[test]
fn they_print_without_trailing_zeros_and_read_back() {
    for (number, text) in [
        (Decimal::new(0, 9), "0"),
        (Decimal::new(700, 3), "0.7"),
        (Decimal::new(-50, 4), "-0.005"),
        (Decimal::new(1200, 2), "12"),
        (Decimal::new(1200, 0), "1200"),
        (Decimal::unsigned(u128::MAX, 9), "340282366920938463463374607431.768211455"),
    ] {
        assert_eq!((number.to_string().as_str(), text.parse().ok()), (text, Some(number)));
    }
    for text in ["", "-", ".", "1e3", "+1", "1.2.3", "1,5", &"9".repeat(40)] {
        assert!(text.parse::<Decimal>().is_err(), "{text}");
    }
}

#[test]
fn they_add_and_compare_as_their_units_do() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let [a, b] = [(); 2].map(|()| Decimal::new(rng.i128(-120..120), rng.u32(..3)));
        let [x, y] = [a, b].map(|number| number.units(2).unwrap());
        assert_eq!((a.checked_add(b), a.cmp(&b)), (Some(Decimal::new(x + y, 2)), x.cmp(&y)));
    }
    let (huge, tiny) = (Decimal::unsigned(u128::MAX, 0), Decimal::new(1, 9));
    assert_eq!((huge.checked_add(tiny), huge > tiny, tiny.units(8)), (None, true, None));
}
