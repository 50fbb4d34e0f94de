//! Plans in JSON and CSV, for numbered and for named seats. Whatever is read can be replayed.
#![no_main]

use coin_core::{Instance, Topology, verify};
use coin_fuzz::{accepted, options};
use coin_io::{Source, read_cases, read_plan, read_plans};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let ring = Topology::ring(4).unwrap().with_cost_decimals(1).unwrap();
    let mut builder = Instance::builder(ring, vec![4, 0, 2, 2]);
    if data.len().is_multiple_of(2) {
        builder = builder.with_names(["1", "2", "=a", "'é\x1b"].into_iter().collect());
    }
    let instance = builder.build().unwrap();
    if let Some(plan) = accepted(read_plan(Source::bytes("plan", data), &instance)) {
        assert!(plan.transfers().iter().all(|step| step.from().max(step.to()) < 4));
        let verdict =
            verify(&instance, plan.transfers().iter().copied(), plan.prices(&instance).as_deref());
        verdict
            .iter()
            .for_each(|it| drop(plan.misstatement(&instance, instance.total_cost(it.cost()))));
        assert!(!verdict.is_ok_and(|verdict| verdict.is_proved() && verdict.cost() != 2));
    }
    let stock = Source::bytes("stock", "sku,name,holding\n007,1,2\n007,2,0\n=a,2,3");
    let cases = read_cases(stock, None, &options("by=sku")).unwrap();
    if let Some(plans) = accepted(read_plans(Source::bytes("plan", data), &cases)) {
        for plan in cases.map(|case| plans.of(case.unwrap().index())) {
            assert!(plan.transfers().iter().all(|step| step.from().max(step.to()) < 2));
        }
    }
});
