//! The words by which a row calls itself a total or an average.

use crate::cell::Row;

/// What a summary row holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summary {
    /// The sum of other rows.
    Sum,
    /// Their average.
    Mean,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Strength {
    /// As a whole label, it makes a row a total.
    Certain,
    /// It could also be part of a real name, as in `All Saints`.
    Possible(Summary),
}

use Strength::{Certain, Possible};
use Summary::{Mean, Sum};

/// In lower case.
const WORDS: [(&str, Strength); 35] = [
    ("total", Certain),
    ("totals", Certain),
    ("grand total", Certain),
    ("subtotal", Certain),
    ("sum", Certain),
    ("totaal", Certain),
    ("totale", Certain),
    ("summe", Certain),
    ("gesamt", Certain),
    ("gesamtergebnis", Certain),
    ("всего", Certain),
    ("итого", Certain),
    ("合计", Certain),
    ("总计", Certain),
    ("小计", Certain),
    ("合計", Certain),
    ("總計", Certain),
    ("总和", Certain),
    ("합계", Certain),
    ("all", Possible(Sum)),
    ("overall", Possible(Sum)),
    ("combined", Possible(Sum)),
    ("ergebnis", Possible(Sum)),
    ("insgesamt", Possible(Sum)),
    ("totaux", Possible(Sum)),
    ("razem", Possible(Sum)),
    ("итог", Possible(Sum)),
    ("汇总", Possible(Sum)),
    ("総計", Possible(Sum)),
    ("小計", Possible(Sum)),
    ("average", Possible(Mean)),
    ("avg", Possible(Mean)),
    ("mean", Possible(Mean)),
    ("mittelwert", Possible(Mean)),
    ("平均", Possible(Mean)),
];

/// Whether a whole label calls its row a total.
#[inline]
pub fn names_a_total(label: &str) -> bool {
    let label = label.trim_end_matches([':', '：']);
    let is_it = |word: &str| {
        word.len() == label.len()
            && (word.eq_ignore_ascii_case(label)
                || !word.is_ascii() && label.chars().flat_map(char::to_lowercase).eq(word.chars()))
    };
    // Most labels are ruled out by their first letter.
    label.starts_with(|c: char| !c.is_ascii() || matches!(c.to_ascii_lowercase(), 't' | 's' | 'g'))
        && WORDS.iter().any(|&(word, strength)| strength == Certain && is_it(word))
}

/// Whether the first words of a row call it a total.
#[inline]
pub fn is_total(row: &Row) -> bool {
    let is_words = |text: &&str| text.bytes().next().is_some_and(|byte| byte > b'9');
    let label = row.iter().map(|cell| &*cell.text).find(is_words);
    label.is_some_and(|label| label.len() < 18 && names_a_total(label))
}

/// What any word of a label suggests that its row holds, as in `North Total` or `All stores`.
pub fn suggested_summary(label: &str) -> Option<Summary> {
    let label = label.to_lowercase();
    let packed: String = label.split_whitespace().collect();
    // Long words and those of scripts without spaces are found inside others too.
    let is_used = |word: &str| match word.is_ascii() && word.len() < 5 {
        true => label.split(|c: char| !c.is_alphabetic()).any(|other| other == word),
        false => packed.contains(word),
    };
    let found = WORDS.iter().find(|(word, _)| is_used(word));
    found.map(|&(_, strength)| if let Possible(summary) = strength { summary } else { Sum })
}
