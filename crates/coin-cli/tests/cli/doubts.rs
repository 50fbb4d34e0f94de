//! Input with one reading gets it. Input with two is refused, and each hint leads to an answer.

use crate::support::{Folder, all_cost, tables};

const CITIES: &str = "city,stock,target / A,10,4 / B,0,3 / C,0,3";
const LINKS: &str = "--links b.csv";
const MATRIX: &str = "--matrix b.csv";

#[test]
fn one_reading_needs_no_option() {
    all_cost(&[
        ("", &["holding,x,y / 2,0,0 / 0,3,4"], "5"),
        ("", &["holding,x,y,z / 2,0,0,0 / 0,2,3,6"], "7"),
        ("", &["zone,scooters,easting,northing / A,2,0,0 / B,0,30,40"], "50"),
        ("", &["depot,cars,Latitude,lng / A,2,50,8 / B,0,51,8"], "111195"),
        ("", &["depot,cars,WKT / A,2,POINT (8 50) / B,0,POINT (8 51)"], "111195"),
        ("", &["pile,cards / 1,9 / 2,8 / 3,17 / 4,6"], "8"),
        (
            "",
            &["shelf,count,year,postcode / A,14,2024,10115 / B,9,2024,10243 / C,10,2024,10585"],
            "3",
        ),
        ("", &["bin,qty,max qty,min qty / A,9,6,2 / B,0,6,2"], "3"),
        ("", &["account,holding,Target % / A,70,60% / B,30,40%"], "10"),
        ("", &["store,Cash on hand,Target (EUR) / A,7,2 / B,0,5"], "5"),
        ("", &["store,sku,qty / A,hat,4 / B,hat,0 / A,boot,0 / B,boot,6"], "2 3"),
        ("", &["name,holding,target,shortage,x,y / A,5,5,1,0,0 / B,0,5,100,1,0"], "10"),
        ("", &["Tienda;Existencias;Mínimo;Máximo / A;9;2;6 / B;0;2;6"], "3"),
        ("", &["Pharmacy,Drug,Qty / A,Insulin,4 / B,Insulin,0 / A,Aspirin,0 / B,Aspirin,6"], "2 3"),
        ("", &["store,sku,unit,qty / A,nail,kg,4 / B,nail,kg,0 / A,oil,l,0 / B,oil,l,6"], "2 3"),
        ("--layout wide", &["Store,Hat,Boot / A,4,0 / B,0,6"], "2 3"),
        ("--layout wide --column name=Van", &["Van,Hat,Boot / A,4,0 / B,0,6"], "2 3"),
        ("--sum", &["Shed,Lot,Qty / A,L1,3 / A,L2,1 / B,L3,0"], "2"),
        ("", &["name,holding / A,1 / B,2 / C,3"], "1"),
        ("--distance squared", &["holding,x,y / 2,0,0 / 0,0.0001,0"], "0.00000001"),
        (LINKS, &[CITIES, "origin,destination,miles / A,B,10 / B,C,5 / A,C,20"], "75"),
        (LINKS, &[CITIES, "From City,To City,km / A,B,10 / B,C,5 / A,C,20"], "75"),
        (LINKS, &[CITIES, "u,v,length / A,B,10 / B,C,5 / A,C,20"], "75"),
        (LINKS, &[CITIES, "src,dst,cost,capacity / A,B,10,4 / B,C,5,9 / A,C,20,9"], "85"),
        (LINKS, &["2 0", "from,to,cost / 1,2,9 / 2,1,2"], "9"),
        (MATRIX, &["name,holding / A,2 / B,0", "to\\from,A,B / A,0,2 / B,9,0"], "9"),
    ]);
}

/// The options, the tables, and words of the refusal.
const DOUBTFUL: &[(&str, &[&str], &str)] = &[
    ("", &["child,candies / Amy,1 / Ben,2 / Cal,5 / Dee,4"], "--shape"),
    ("", &["tienda,existencias,objetivo / Norte,10,4 / Sur,0,6"], "--column target=objetivo"),
    ("", &["Ward,Nurses,Needed / ICU,12,10 / ER,6,8"], "holding=Nurses --column target=Needed"),
    ("", &["tank,litres,target / A,120.5,100 / B,79.5,100"], "--column holding=litres"),
    ("", &["Name,Paid / Ann,60 / Bob,30 / Cy,0"], "--column holding=-Paid"),
    ("", &["Paid by,Amount / Ann,60 / Bob,30 / Cy,0"], "--column holding=-Amount"),
    ("", &["Name,Paid,Share / Ann,90,30 / Bob,0,40 / Cy,10,30"], "--column holding=-Paid"),
    ("", &["Name,Amount,Currency / Ann,50,USD / Bob,-50,EUR"], "--by Currency"),
    ("", &["Drug,Qty,Min,Max / Insulin,20,5,15 / Aspirin,1,5,15"], "stand in"),
    ("", &["Store,Stock,Target,Shortage,Excess / A,16,10,0,6 / B,1,7,6,0"], "--column shortage= "),
    ("", &["Store,Stock,Shortage / A,19,0 / B,1,5"], "--column shortage= "),
    ("", &["Store,Stock,Target / A,20,50% / B,0,50%"], "--column share=Target"),
    ("", &["Store,Size,Stock,Target / A,38,5,2 / B,38,0,3 / A,40,0,1 / B,40,4,3"], "--by Size"),
    ("", &["from,to,amount / Ann,Bob,5 / Bob,Cy,2 / Cy,Ann,2"], "--layout debts"),
    ("", &["Payer,Payee,Amount / Ann,Bob,12.50 / Bob,Cy,3 / Cy,Ann,7"], "--layout debts"),
    ("", &["Item,North,South,East / Hat,9,0,3 / Boot,0,6,0"], "--layout wide"),
    ("", &["Worker,Mon,Tue,Wed / Ann,9,2,7 / Bob,6,4,3 / Cy,5,8,1"], "--layout assignment"),
    ("", &["Plant,A,B,Stock / Ohio,4,6,30 / Utah,5,3,25 / Demand,20,15,"], "--layout tableau"),
    ("", &["ward,brand,units / A,O,4 / B,O,0 / A,AB,0 / B,AB,2"], "--by brand"),
    ("", &["ward,group,units,x,y / A,O,4,0,0 / B,O,0,1,0 / A,AB,2,0,0 / A,AB,0,0,0"], "--sum"),
    ("", &["date,ward,units / 1.5.26,A,4 / 1.5.26,B,0 / 2.5.26,A,0 / 2.5.26,B,2"], "--by date"),
    ("", &["store,size,stock / A,S,4 / B,S,0 / A,M,0 / B,M,2"], "--by size"),
    ("", &["store,sku,stock / A,hat,4 / B,boot,0"], "--by sku"),
    ("--sum", &["date,store,stock / 1.5.26,A,4 / 1.5.26,B,0 / 2.5.26,A,2 / 2.5.26,B,0"], "--where"),
    ("--by sku", &["store,sku,stock / A,hat,4 / B,hat,0 / A,Hat,2 / B,Hat,0"], "--alike"),
    ("--by sku", &["store,sku,stock / A,hat,4 / B,hat,0 / A,,2"], "--where"),
    ("", &["name,stock / A,4 / B,2 / All stores,6"], "--where"),
    ("", &["name,stock / A,4 / B,n/a / C,0"], "--where"),
    ("", &["3 / 0 0 9"], "--layout counted"),
    ("", &["0 2 9 / 4 0 3 / 7 5 6"], "--layout"),
    ("", &["name,stock,lat,lon / A,2,-73.9,40.7 / B,0,-74,40.8"], "--column lat=lon"),
    ("", &["name,stock,lat,lon / A,3,50,8 / B,3,50.1,8 / C,0,50,8.1 / D,0,0,0"], "--where"),
    ("", &["depot,cars,place / A,2,\"52.5, 13.3\" / B,0,\"52.6, 13.4\""], "--column latlon=place"),
    (LINKS, &[CITIES, "from,to,cost / A,B,850 / B,C,850 / A,C,2.400"], "--decimal"),
    ("--join b.csv", &["name,stock / A,4 / B,0 / C,2", "name,x,y / A,0,0 / B,1,0"], "--unmatched"),
    ("--cover 2", &["name,stock,sold / A,6,1 / B,0,2"], "--column rate=sold"),
    (LINKS, &[CITIES, "from,to,cost / A,B,9 / B,A,2 / B,C,1"], "--two-way"),
    (LINKS, &[CITIES, "from,to,hours / A,B,9 / B,C,1"], "--column cost=hours"),
    (LINKS, &[CITIES, "from,to,cost,max_units / A,B,9,8 / B,C,1,8"], "--column limit=max_units"),
    (LINKS, &[CITIES, "from,to,cost,direction / A,B,9,N / B,C,1,E"], "--one-way"),
    (LINKS, &[CITIES, "from,to,cost,truck cost / A,B,9,50 / B,C,1,50"], "--column fixed="),
    (
        LINKS,
        &[
            "name,stock,target / P,4,0 / Q,0,0 / A,0,2 / B,0,2",
            "from,to,cost / P,A,1 / P,B,9 / Q,A,1 / Q,B,1",
        ],
        "--one-way",
    ),
    (MATRIX, &[CITIES, ",A,B,C / A,0,2,9 / B,0,0,3 / C,0,0,0"], "--two-way"),
];

/// Each group of options that a message offers to paste. Those that need a file are left out.
fn hints(message: &str) -> Vec<String> {
    const SWITCHES: [&str; 3] = ["--sum", "--one-way", "--two-way"];
    const FILES: [&str; 3] = ["--links", "--matrix", "--join"];
    let (_, fix) = message.trim_end().split_once("; ").unwrap();
    let mut words = shlex::split(fix).unwrap().into_iter();
    let mut groups = vec![Vec::new()];
    while let Some(word) = words.next() {
        let name = word.trim_end_matches(',');
        if !word.starts_with("--") || FILES.contains(&name) {
            groups.push(Vec::new());
            continue;
        }
        let value = if SWITCHES.contains(&name) { None } else { words.next() };
        let ends_group = value.as_ref().unwrap_or(&word).ends_with(',');
        let quoted = value.map(|value| format!("'{}'", value.trim_end_matches(',')));
        groups.last_mut().unwrap().extend([name.to_owned()].into_iter().chain(quoted));
        groups.extend(ends_group.then(Vec::new));
    }
    groups.into_iter().filter(|group| !group.is_empty()).map(|group| group.join(" ")).collect()
}

/// Whether the command, or one with at most `steps` more hints pasted, is understood.
fn leads_to_an_answer(folder: &Folder, command: &str, steps: u32) -> bool {
    let run = folder.coin(command);
    let follow = |hint: String| leads_to_an_answer(folder, &format!("{command} {hint}"), steps - 1);
    matches!(run.status, Some(0 | 1))
        || steps > 0 && run.stderr.contains("; ") && hints(&run.stderr).into_iter().any(follow)
}

#[test]
fn two_readings_are_refused_and_each_hint_leads_to_an_answer() {
    let mut faults = Vec::new();
    for &(options, texts, words) in DOUBTFUL {
        let (folder, command) = (tables(texts), format!("solve -i a.csv {options}"));
        let run = folder.coin(&command);
        if run.status != Some(2) || !run.stderr.contains(words) || hints(&run.stderr).is_empty() {
            faults.push(format!("{texts:?} should be refused with {words}:\n{run}"));
            continue;
        }
        for hint in hints(&run.stderr) {
            let command = format!("{command} {hint}");
            if !leads_to_an_answer(&folder, &command, 3) {
                faults.push(format!("{texts:?} {hint} leads nowhere:\n{}", folder.coin(&command)));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_stated_option_wins() {
    all_cost(&[
        ("--shape line", &["holding,x,y / 2,0,0 / 0,3,4"], "1"),
        ("--target equal", &["name,stock,target / A,4,1 / B,0,3"], "2"),
        ("--links b.csv --two-way", &["2 0", "from,to,cost / 1,2,9 / 2,1,2"], "2"),
        ("--links b.csv --column cost=", &["2 0", "from,to,km / 1,2,9"], "1"),
        ("--layout list", &["3 / 0 0 9"], "9"),
        ("--where open=yes", &["name,stock,open / A,4,yes / B,?,no / C,0,yes"], "2"),
    ]);
}
