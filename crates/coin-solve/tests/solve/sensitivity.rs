//! Each saving beside what solving again really saves.

use coin_solve::{Budget, Decimal, Link, Method, Saving, Sensitivity, Solution};
use fastrand::Rng;

use crate::priced::{score_of, solved};
use crate::sample::Sample;

fn assert_saves(saving: Saving, before: &Solution, after: &Solution, sample: &Sample) {
    let (before, after) = (score_of(before), score_of(after));
    let real =
        (before.0 as i128 - after.0 as i128, Decimal::new(before.1 as i128 - after.1 as i128, 0));
    let claimed = (i128::from(saving.fills_shortage()), saving.amount());
    assert!(
        if saving.is_exact() { real == claimed } else { real <= claimed },
        "{real:?} {saving:?} {sample:?}"
    );
}

#[test]
fn one_more_coin_saves_what_is_claimed() {
    let (mut rng, mut exact) = (Rng::with_seed(5), 0);
    for _ in 0..1200 {
        let seats = rng.usize(2..6);
        let sample = Sample::of_any_kind(&mut rng, seats, 5);
        let Some(before) = solved(&sample, Method::Auto) else { continue };
        for (seat, saving) in
            Sensitivity::of(&before, &Budget::default()).unwrap().seats().iter().enumerate()
        {
            let mut richer = sample.clone();
            richer.seats[seat].held += 1;
            match (saving, solved(&richer, Method::Auto)) {
                (Some(saving), Some(after)) => assert_saves(*saving, &before, &after, &richer),
                (Some(saving), None) => assert!(!saving.is_exact(), "seat {seat} of {sample:?}"),
                (None, after) => assert!(after.is_none(), "seat {seat} of {sample:?}"),
            }
            exact += usize::from(saving.is_some_and(|saving| saving.is_exact()));
        }
    }
    assert!(exact > 1500, "{exact}");
}

#[test]
fn one_more_unit_of_room_saves_what_is_claimed() {
    let (mut rng, mut useful) = (Rng::with_seed(6), 0);
    for _ in 0..3000 {
        let seats = rng.usize(2..7);
        let sample = Sample::of_any_kind(&mut rng, seats, 5);
        let Some(before) = solved(&sample, Method::Auto) else { continue };
        for full in Sensitivity::of(&before, &Budget::default()).unwrap().full_links() {
            let (link, mut wider) = (sample.links[full.link()], sample.clone());
            let cost = if link.from() == full.from() { link.cost() } else { link.cost_back() };
            wider
                .links
                .push(Link::new(full.from(), full.to(), cost.unwrap()).one_way().with_limit(1));
            assert_saves(full.saving(), &before, &solved(&wider, Method::Auto).unwrap(), &wider);
            useful += usize::from(full.saving().amount() != Decimal::default());
        }
    }
    assert!(useful > 50, "{useful}");
}
