//! What the columns of the tables can mean.

use coin_table::chars::same_header;
use coin_table::{Role, Schema};

/// Tells the seats apart.
pub const NAME: Role = Role::text("name");
/// Is shown beside a seat's name, and need not be unique.
pub const LABEL: Role = Role::text("label");
/// What a seat starts with.
pub const HOLDING: Role = Role::amount("holding").signed();
/// What it must end with.
pub const TARGET: Role = Role::estimate("target").signed();
/// Its part of the total.
pub const SHARE: Role = Role::share("share");
/// The least that it may end with.
pub const MIN: Role = Role::estimate("min").signed().optional();
/// The most that it may end with.
pub const MAX: Role = Role::estimate("max").signed().bound();
/// The most that it may hold at any time.
pub const CAPACITY: Role = Role::estimate("capacity").bound();
/// What it uses up in a day.
pub const RATE: Role = Role::estimate("rate");
/// A coordinate on a plane, or in space.
pub const X: Role = Role::text("x");
/// A coordinate on a plane, or in space.
pub const Y: Role = Role::text("y");
/// The third coordinate.
pub const Z: Role = Role::text("z");
/// Degrees east.
pub const LON: Role = Role::text("lon");
/// Degrees north.
pub const LAT: Role = Role::text("lat");
/// Both in one cell, the latitude first.
pub const LATLON: Role = Role::text("latlon");
/// Both in one cell, the longitude first.
pub const LONLAT: Role = Role::text("lonlat");
/// The price of each coin that a seat sends.
pub const HANDLING: Role = Role::price("handling").optional();
/// The price of each coin that it ends short.
pub const SHORTAGE: Role = Role::price("shortage").optional().closable();
/// The price of each coin that it ends over.
pub const EXCESS: Role = Role::price("excess").optional().closable();
/// The weight of one coin of a case.
pub const WEIGHT: Role = Role::price("weight").optional();
/// A case travels in multiples of this.
pub const PACK: Role = Role::amount("pack").optional();
/// A lane carries none of a case, or at least this.
pub const MIN_SHIPMENT: Role = Role::amount("min_shipment").optional();
/// What a sender has, in a table of senders or a tableau.
pub const SUPPLY: Role = Role::amount("supply");
/// What a receiver needs.
pub const DEMAND: Role = Role::estimate("demand");

/// One end of a link, a transfer or a debt.
pub const FROM: Role = Role::text("from");
/// The other end.
pub const TO: Role = Role::text("to");
/// The cost of a coin on a link.
pub const COST: Role = Role::price("cost").closable();
/// The same from `to` to `from`.
pub const COST_BACK: Role = Role::price("cost_back").optional().closable();
/// The most coins on a lane.
pub const LIMIT: Role = Role::estimate("limit").bound();
/// Whether a link serves one direction only.
pub const ONE_WAY: Role = Role::text("one_way");
/// The cost of a vehicle.
pub const FIXED: Role = Role::price("fixed").optional();
/// The weight that a vehicle carries.
pub const LOAD: Role = Role::estimate("load").bound();
/// The most vehicles on a lane.
pub const VEHICLES: Role = Role::whole("vehicles").bound();
/// What is owed.
pub const AMOUNT: Role = Role::amount("amount").signed();

/// Tells products apart, which must not stand in for one another.
pub const PRODUCT: Role = Role::text("product");
/// Says when a holding was counted, so that those of two dates are not added up.
pub const DATE: Role = Role::text("date");

/// A column whose values, with those of any others, are the cases.
pub(crate) const BY: Role = Role::text("by");
/// A column that may be a capacity, but is not called so.
pub(crate) const ROOM: Role = Role::estimate("room").bound();
/// A cell of a matrix.
pub(crate) const ENTRY: Role = Role::price("cost").optional().closable_by_dash();

const fn mappable(
    roles: &'static [Role],
    required: &'static [Role],
    example: &'static str,
) -> Schema {
    Schema { is_mappable: true, is_filterable: true, ..Schema::new(roles, required, example) }
}

/// A table of seats.
pub const SEATS: Schema = mappable(
    &[
        NAME,
        LABEL,
        HOLDING,
        TARGET,
        SHARE,
        MIN,
        MAX,
        CAPACITY,
        RATE,
        X,
        Y,
        Z,
        LON,
        LAT,
        LATLON,
        LONLAT,
        HANDLING,
        SHORTAGE,
        EXCESS,
        WEIGHT,
        PACK,
        MIN_SHIPMENT,
    ],
    &[HOLDING],
    "name,holding",
);

/// A table of links.
pub const LINKS: Schema = Schema {
    aliases: &[(FROM, "source"), (TO, "target"), (FROM, "origin"), (TO, "destination")],
    is_filterable: false,
    ..mappable(
        &[FROM, TO, COST, COST_BACK, LIMIT, ONE_WAY, FIXED, LOAD, VEHICLES],
        &[FROM, TO],
        "from,to,cost",
    )
};

/// A table of links of which only the two ends count.
pub const PAIRS: Schema = Schema { roles: &[FROM, TO], example: "from,to", ..LINKS };

pub(crate) const SENDERS: Schema = mappable(
    &[
        NAME,
        LABEL,
        SUPPLY,
        X,
        Y,
        Z,
        LON,
        LAT,
        LATLON,
        LONLAT,
        HANDLING,
        EXCESS,
        WEIGHT,
        PACK,
        MIN_SHIPMENT,
    ],
    &[SUPPLY],
    "name,supply",
);

pub(crate) const RECEIVERS: Schema = mappable(
    &[NAME, LABEL, DEMAND, X, Y, Z, LON, LAT, LATLON, LONLAT, SHORTAGE, WEIGHT, PACK, MIN_SHIPMENT],
    &[DEMAND],
    "name,demand",
);

pub(crate) const DEBTS: Schema = Schema {
    aliases: &[(FROM, "debtor"), (TO, "creditor")],
    ..mappable(&[FROM, TO, AMOUNT], &[FROM, TO], "from,to,amount")
};

/// The roles that the option `column` can give.
pub fn all() -> impl Iterator<Item = Role> {
    let others = [SUPPLY, DEMAND, AMOUNT, PRODUCT, DATE];
    SEATS.roles.iter().chain(LINKS.roles).copied().chain(others)
}

/// The one of [`all`] with this name, in any letter case.
pub fn named(name: &str) -> Option<Role> {
    all().find(|role| same_header(name, role.name()))
}

pub(crate) fn holds_numbers(role: Role) -> bool {
    role != Role::text(role.name())
}
