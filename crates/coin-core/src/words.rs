//! The user's own words for coins, seats and costs.

use std::fmt::Display;

use crate::wording::visible;

/// A word in the singular and the plural.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Noun {
    singular: String,
    plural: String,
}

impl Noun {
    fn new(singular: &str, plural: &str) -> Self {
        Self { singular: visible(singular.trim()), plural: visible(plural.trim()) }
    }

    /// Reads `box,boxes` or an English plural. Any other word is a singular, of which `plural_of`
    /// gives the plural.
    fn parse(text: &str, plural_of: fn(&str) -> String) -> Self {
        let text = text.trim();
        match (text.split_once(','), english_singular(text)) {
            (Some((singular, plural)), _) => Self::new(singular, plural),
            (None, Some(singular)) => Self::new(&singular, text),
            (None, None) => Self::new(text, &plural_of(text)),
        }
    }

    /// `bike`.
    pub fn singular(&self) -> &str {
        &self.singular
    }

    /// `bikes`.
    pub fn plural(&self) -> &str {
        &self.plural
    }

    /// `1 bike`, `2.5 bikes`.
    pub fn count(&self, number: impl Display) -> String {
        let number = number.to_string();
        format!("{number} {}", if number == "1" { &self.singular } else { &self.plural })
    }

    /// The word as it starts a line or heads a column.
    #[must_use]
    pub fn capitalized(&self) -> Self {
        let capital = |word: &str| {
            let mut letters = word.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        };
        Self { singular: capital(&self.singular), plural: capital(&self.plural) }
    }
}

/// What text calls the coins, the seats and the costs. The words are harmless to a terminal.
///
/// ```
/// use coin_core::Words;
///
/// let words = Words::default().with_unit("boxes").with_place("pharmacy").with_currency("$");
/// assert_eq!(words.unit().count(1), "1 box");
/// assert_eq!(words.place().plural(), "pharmacies");
/// assert_eq!(words.cost(-2.5), "-$2.5");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Words {
    unit: Noun,
    place: Noun,
    currency: Option<String>,
    distance: Option<String>,
}

impl Default for Words {
    fn default() -> Self {
        let (unit, place) = (Noun::new("coin", "coins"), Noun::new("seat", "seats"));
        Self { unit, place, currency: None, distance: None }
    }
}

impl Words {
    /// Names what is moved: a plural such as `bikes`, a word with one form such as `kg`, or both
    /// forms, as in `loaf,loaves`.
    pub fn with_unit(self, unit: &str) -> Self {
        Self { unit: Noun::parse(unit, str::to_owned), ..self }
    }

    /// Names the seats: `shop`, `shops`, or both forms, as in `shelf,shelves`.
    pub fn with_place(self, place: &str) -> Self {
        Self { place: Noun::parse(place, english_plural), ..self }
    }

    /// Says that costs are money: a sign such as `€`, or a word such as `EUR`.
    pub fn with_currency(self, currency: &str) -> Self {
        Self { currency: Some(visible(currency.trim())).filter(|it| !it.is_empty()), ..self }
    }

    /// Says that the cost of a coin is a distance in this unit, such as `metres`. A currency wins.
    pub fn with_distance(self, unit: &str) -> Self {
        Self { distance: Some(visible(unit)), ..self }
    }

    /// What is moved.
    pub fn unit(&self) -> &Noun {
        &self.unit
    }

    /// What holds it.
    pub fn place(&self) -> &Noun {
        &self.place
    }

    /// The currency, if costs are money.
    pub fn currency(&self) -> Option<&str> {
        self.currency.as_deref()
    }

    /// What a total counts, if that is known: the currency, or such as `bike-metres`.
    pub fn cost_unit(&self) -> Option<String> {
        let carried = |distance| format!("{}-{distance}", self.unit.singular);
        self.currency.clone().or_else(|| self.distance.as_ref().map(carried))
    }

    /// A total with its unit: `€12.5`, `12.5 EUR`, `840 bike-metres`, or just `12.5`.
    pub fn cost(&self, number: impl Display) -> String {
        let number = number.to_string();
        match self.cost_unit() {
            None => number,
            Some(unit) if unit.ends_with(char::is_alphanumeric) => format!("{number} {unit}"),
            Some(sign) => match number.strip_prefix('-') {
                Some(size) => format!("-{sign}{size}"),
                None => format!("{sign}{number}"),
            },
        }
    }

    /// The project's own prose with these words for "coin" and "seat". Give it no text of the
    /// user's, such as a name; [`Message::in_words`](crate::Message::in_words) spares those.
    pub fn reword(&self, prose: &str) -> String {
        let mut text = String::with_capacity(prose.len());
        let mut rest = prose;
        while let Some(start) = rest.find(char::is_alphanumeric) {
            text += &rest[..start];
            let length = rest[start..].find(|c: char| !c.is_alphanumeric());
            let (word, after) = rest[start..].split_at(length.unwrap_or(rest.len() - start));
            match self.own_word(word).filter(|_| !is_in_code(&text, after)) {
                None => text += word,
                Some(own) => {
                    let has_article =
                        [" a ", "A "].iter().any(|a| text.ends_with(a)) || text == "a ";
                    if has_article && own.starts_with(['a', 'e', 'i', 'o']) {
                        text.insert(text.len() - 1, 'n');
                    }
                    text += &own;
                }
            }
            rest = after;
        }
        text + rest
    }

    fn own_word(&self, word: &str) -> Option<String> {
        let noun = match word.strip_suffix('s').unwrap_or(word) {
            "coin" => self.unit.clone(),
            "Coin" => self.unit.capitalized(),
            "seat" => self.place.clone(),
            "Seat" => self.place.capitalized(),
            _ => return None,
        };
        Some(if word.ends_with('s') { noun.plural } else { noun.singular })
    }
}

/// Whether the word between these texts belongs to a path, an option or a command.
fn is_in_code(before: &str, after: &str) -> bool {
    let has_ending =
        after.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_alphanumeric));
    let is_command = [" solve", " verify", " flow", " game", " repeat", " compare", " help"]
        .iter()
        .any(|command| after.strip_prefix(command).is_some_and(|it| !it.starts_with('s')));
    has_ending
        || is_command
        || before.ends_with(['/', '\\', '_', '#', '`', '='])
        || before.ends_with("--")
        || after.starts_with(['/', '\\', '_'])
}

fn english_singular(word: &str) -> Option<String> {
    let stem = word.strip_suffix('s').filter(|stem| stem.len() > 2)?;
    let adds_es = ["xe", "che", "she", "sse"].iter().any(|ending| stem.ends_with(ending));
    match stem.strip_suffix("ie").filter(|start| start.len() > 1) {
        Some(start) => Some(format!("{start}y")),
        None if stem.ends_with(['s', 'u']) => None,
        None => Some(stem[..stem.len() - usize::from(adds_es)].to_owned()),
    }
}

fn english_plural(word: &str) -> String {
    let adds_es = ["s", "x", "ch", "sh"].iter().any(|ending| word.ends_with(ending));
    match word.strip_suffix('y').filter(|start| !start.ends_with(['a', 'e', 'o', 'u'])) {
        Some(start) => format!("{start}ies"),
        None => format!("{word}{}", if adds_es { "es" } else { "s" }),
    }
}
