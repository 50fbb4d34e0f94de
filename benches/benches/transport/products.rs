//! Many products over one matrix, beside LEMON looping over them in one process.

use std::fmt::Write;
use std::process::Command;

use coin_benches::{
    Bench, coin_binary, compile_peer, peak_bytes, run, scratch_file, size_text, time_text,
};
use fastrand::Rng;

/// Shops lie in a square of 500 km, and hold and want 0 to 40 of each product.
fn tables(products: usize, shops: usize) -> Result<[String; 2], std::fmt::Error> {
    let mut rng = Rng::with_seed(1);
    let mut stock = String::from("sku,name,holding,target\n");
    for (product, shop) in (0..products).flat_map(|p| (0..shops).map(move |shop| (p, shop))) {
        writeln!(stock, "p{product},s{shop},{},{}", rng.u8(..=40), rng.u8(..=40))?;
    }
    let places: Vec<[f64; 2]> = (0..shops).map(|_| [rng.f64(), rng.f64()]).collect();
    let mut matrix = String::from("shop");
    (0..shops).try_for_each(|shop| write!(matrix, ",s{shop}"))?;
    for (shop, [x, y]) in places.iter().enumerate() {
        write!(matrix, "\ns{shop}")?;
        places
            .iter()
            .try_for_each(|[u, v]| write!(matrix, ",{:.0}", 500.0 * (x - u).hypot(y - v)))?;
    }
    Ok([stock, matrix + "\n"])
}

pub(crate) fn race(bench: &mut Bench, products: usize, shops: usize) {
    let case = format!("products/{products}x{shops}");
    if !bench.wants(&case) {
        return;
    }
    let paths = ["products-stock.csv", "products-matrix.csv"].map(scratch_file);
    for (path, text) in paths.iter().zip(tables(products, shops).expect("a string grows")) {
        std::fs::write(path, text).expect("the target folder is writable");
    }
    let mut command = Command::new(coin_binary());
    command.args(["solve", "-i"]).arg(&paths[0]).arg("--matrix").arg(&paths[1]);
    command.args("--by sku --cost 0.02 --shortage 8 --excess 0 --format cost".split(' '));
    let (ours, costs) = bench.time(&case, || run(&mut command));
    if let Some(bytes) = peak_bytes(&command) {
        bench.note(&format!("{case}/memory"), &size_text(bytes));
    }
    let Some(lemon) = compile_peer("products", &["-llemon"]) else {
        return bench.note(&case, &format!("{} (LEMON is not installed)", time_text(ours)));
    };

    let mut command = Command::new(lemon);
    command.args(&paths).args(["2", "800", "0"]);
    let (theirs, total) = bench.time(&format!("{case}/lemon"), || run(&mut command));
    let cents = |cost: &str| (100.0 * cost.parse::<f64>().expect("a cost")).round() as u64;
    assert_eq!(costs.lines().map(cents).sum::<u64>().to_string(), total, "{case}: LEMON differs");
    bench.compare(&case, ours, "LEMON simplex", theirs);
}

/// Each product is in three shops out of many, so time should follow the rows.
pub(crate) fn scattered(bench: &mut Bench, rows: usize) {
    let case = format!("products/scattered-{rows}");
    if !bench.wants(&case) {
        return;
    }
    let (mut rng, shops) = (Rng::with_seed(2), rows / 3);
    let places: Vec<[u32; 2]> = (0..shops).map(|_| [rng.u32(..500), rng.u32(..500)]).collect();
    let mut stock = String::from("sku,name,holding,target,x,y\n");
    for product in 0..shops {
        for shop in [0, 7, 31].map(|ahead| (product + ahead) % shops) {
            let [x, y] = places[shop];
            stock += &format!("p{product},s{shop},{},{},{x},{y}\n", rng.u8(..=40), rng.u8(..=40));
        }
    }
    let path = scratch_file("products-scattered.csv");
    std::fs::write(&path, stock).expect("the target folder is writable");
    let mut command = Command::new(coin_binary());
    command.args("solve --by sku --shortage 300 --excess 0 --format cost -i".split(' ')).arg(&path);
    crate::time_and_memory(bench, &case, &mut command);
}
