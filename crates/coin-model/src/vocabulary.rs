//! The words that headers are known by, where a table's structure does not tell.
//!
//! A word that is missing here must lead to a refusal, never to a wrong reading.

use coin_table::chars::{fold, is_one_of, trim};

/// Words in lower case, with a space between them.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary(&'static str);

const HOLDINGS: Vocabulary = Vocabulary(
    "holding holdings stock stocks hand onhand soh qoh qty quantity quantities inventory units count \
     available have supply coins bikes bicycles scooters pallets pieces pcs bestand lagerbestand \
     istbestand ist menge anzahl existencias inventario cantidad quantité quantite estoque giacenza \
     voorraad остаток 库存 庫存 数量 在庫 재고",
);
/// Words that add nothing to one of those.
const FILLERS: Vocabulary =
    Vocabulary("on in at of n no num number level total current actual now today opening closing");
/// Amounts that a seat wants or is owed, or that are no amounts of coins.
pub(crate) const NO_HOLDINGS: Vocabulary = Vocabulary(
    "demand demands need needs needed required requirement wanted requested order orders ordered \
     forecast sales sold deficit shortfall paid spent owed owes due debt credit balance saldo solde \
     backorder backorders usage consumption departures rentals contribution expense expenses \
     bedarf nachfrage bezahlt ausgaben verbrauch demanda pagado gastos demande besoin payé dépenses \
     domanda pagato spese vraag betaald behov betalt спрос оплачено 需求 已付 需要 price cost docks capacity",
);
/// Those who have paid, and so are owed what stands beside their names.
pub(crate) const PAYERS: Vocabulary =
    Vocabulary("payer paid spender bezahlt zahler payeur payé pagador pagado betaald 付款人");
pub(crate) const MINIMA: Vocabulary =
    Vocabulary("min minimum mínimo minimo minimal mindestbestand мин минимум 最小 下限");
pub(crate) const MAXIMA: Vocabulary =
    Vocabulary("max maximum máximo maximo massimo maximal höchstbestand макс максимум 最大 上限");
/// What amounts are counted in.
pub(crate) const MEASURES: Vocabulary =
    Vocabulary("unit uom unitofmeasure einheit unidad unité 单位");
pub(crate) const PRODUCTS: Vocabulary = Vocabulary(
    "sku product item article material commodity part variant ean upc gtin asin isbn barcode artikel \
     drug medicine medication ndc model bloodtype bloodgroup carclass cartype vehicleclass vehicletype \
     artikelnummer produkt produit producto produto prodotto artículo articulo товар артикул 商品 产品 物料",
);
pub(crate) const PLACES: Vocabulary = Vocabulary(
    "store shop station warehouse depot location site branch outlet facility plant hub node seat \
     pharmacy hospital clinic pile heap atm filiale lager standort magasin tienda loja almacén 门店 仓库 店舗",
);
const IDENTIFIERS: Vocabulary = Vocabulary(
    "id code key no nr ref index idx row uuid fid objectid osmid zip zipcode postcode postal plz \
     phone tel telephone 编号 编码 序号 代码",
);
/// What may follow the word for a product or a place.
const NAMINGS: Vocabulary = Vocabulary("name id code key no nr number num ref");
pub(crate) const REMARKS: Vocabulary = Vocabulary(
    "note notes comment comments remark remarks description memo status unit uom url email \
     bemerkung notiz 备注",
);
/// What sorts seats or products, and names no seat.
pub(crate) const KINDS: Vocabulary = Vocabulary("type kind");
pub(crate) const DATES: Vocabulary =
    Vocabulary("date day week month year timestamp snapshot period datum fecha 日期");
/// Dates that tell lots apart, which may be added up.
pub(crate) const LOTS: Vocabulary =
    Vocabulary("lot batch expiry expires expiration best received made produced mhd");
pub(crate) const LONGITUDES: Vocabulary =
    Vocabulary("lon lng long longitude längengrad longitud 经度");
pub(crate) const LATITUDES: Vocabulary = Vocabulary("lat latitude breitengrad latitud 纬度");
pub(crate) const EASTINGS: Vocabulary = Vocabulary("easting xcoord rechtswert");
pub(crate) const NORTHINGS: Vocabulary = Vocabulary("northing ycoord hochwert");
pub(crate) const ROOM: Vocabulary =
    Vocabulary("docks slots capacity cap kapazität capacité capacidad");
/// Beside one of those, it is what is left of the room.
pub(crate) const VACANT: Vocabulary =
    Vocabulary("free available empty open disabled remaining used");
pub(crate) const PRICES: Vocabulary =
    Vocabulary("cost costs price kosten preis coût prix costo precio");
pub(crate) const LENGTHS: Vocabulary = Vocabulary(
    "km kilometres kilometers m metres meters mi miles distance dist length weight tariff fare \
     freight entfernung distanz distancia 距离",
);
pub(crate) const BOUNDS: Vocabulary =
    Vocabulary("capacity cap max maximum limit upper ub min minimum lower lb kapazität");
pub(crate) const VEHICLE_COSTS: Vocabulary =
    Vocabulary("fixed fix setup truck trip vehicle fixkosten");
/// Beside a word for a cost, it is not the cost of one coin in both directions.
pub(crate) const OTHER_COSTS: Vocabulary = Vocabulary("total back return reverse");
pub(crate) const DIRECTIONS: Vocabulary =
    Vocabulary("direction dir directed oneway twoway bidirectional symmetric richtung");
pub(crate) const SENDING: Vocabulary = Vocabulary("from origin source src sender von");
pub(crate) const RECEIVING: Vocabulary = Vocabulary("to destination dest dst receiver nach");
pub(crate) const CURRENCIES: Vocabulary = Vocabulary("currency währung devise moneda");
/// What may follow `All` or `Total` in a case that is a summary, where `All Bran` is a product.
pub(crate) const GOODS: Vocabulary = Vocabulary("stock products items skus articles units");

impl Vocabulary {
    pub(crate) fn has(self, word: &str) -> bool {
        self.0.split(' ').any(|other| other == word)
    }

    /// Whether any word of the header is one of these.
    pub(crate) fn is_in(self, header: &str) -> bool {
        let words = words(header);
        words.iter().any(|word| self.has(word)) || self.has(&words.concat())
    }

    /// Whether the header is one of these words, alone or as in `store_id`.
    pub(crate) fn names(self, header: &str) -> bool {
        let packed = words(without_unit(header)).concat();
        let mut rests = self.0.split(' ').filter_map(|word| packed.strip_prefix(word));
        rests.any(|rest| rest.is_empty() || NAMINGS.has(rest))
    }
}

/// The words of a header in lower case, whether it is spaced, `snake_case` or `camelCase`.
pub(crate) fn words(header: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for c in header.chars().take(200).map(fold) {
        if c.is_alphanumeric() {
            if !previous.is_alphanumeric() || previous.is_lowercase() && c.is_uppercase() {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(c.to_lowercase()));
        }
        previous = c;
    }
    words
}

/// `Stock` for `Stock (pcs)`.
pub(crate) fn without_unit(header: &str) -> &str {
    let has_unit = header.ends_with([')', ']', '）']);
    header.split_once(['(', '[', '（']).filter(|_| has_unit).map_or(header, |(name, _)| trim(name))
}

/// Whether the header says what a seat has, as `on_hand` and `Current stock` do.
pub(crate) fn is_holding(header: &str) -> bool {
    let words = words(without_unit(header));
    words.iter().any(|word| HOLDINGS.has(word))
        && words.iter().all(|word| HOLDINGS.has(word) || FILLERS.has(word))
        || matches!(&words[..], [only] if only == "current")
        || matches!(&words[..], [_, on, hand] if on == "on" && hand == "hand")
}

/// Whether the header is a word for `role` and words for an amount, as `target_qty` is.
pub(crate) fn is_amount_of(header: &str, role: &'static str) -> bool {
    let names = [MINIMA, MAXIMA].into_iter().find(|it| it.has(role)).unwrap_or(Vocabulary(role));
    let words = words(without_unit(header));
    words.iter().any(|word| names.has(word))
        && words.iter().all(|word| names.has(word) || HOLDINGS.has(word) || FILLERS.has(word))
}

/// Whether numbers under this header label things, and count nothing.
pub(crate) fn is_identifier(header: &str) -> bool {
    let words = words(header);
    let is_number_of = words.len() > 1 && words.last().is_some_and(|last| last == "number");
    words.last().is_some_and(|last| IDENTIFIERS.has(last))
        || is_number_of && !is_holding(header)
        || IDENTIFIERS.0.split(' ').any(|end| !end.is_ascii() && header.ends_with(end))
        || PLACES.names(header)
        || PRODUCTS.names(header)
}

/// Whether a link with this cell under `one_way` is open forward and back. As in OpenStreetMap, -1 is
/// one-way backwards.
pub(crate) fn open_directions(text: &str) -> Option<[bool; 2]> {
    match text {
        _ if is_one_of(text, &["yes", "true", "1", "y", "t", "x"]) => Some([true, false]),
        _ if is_one_of(text, &["no", "false", "0", "n", "f", ""]) => Some([true, true]),
        "-1" => Some([false, true]),
        _ => None,
    }
}
