//! The characters that stand for ASCII ones.
//!
//! This is a short list on purpose. Unicode's own compatibility mapping would also turn `①9` into
//! 19 and `10⁶` into 106.

pub(crate) use coin_core::internal::is_invisible;

/// The ASCII twin of a full-width form, a minus sign, a bracket or a quote.
#[inline]
pub fn fold(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
        '−' | '–' | '﹣' => '-',
        '﹐' => ',',
        '【' | '〔' | '〖' | '「' | '『' | '⟦' => '[',
        '】' | '〕' | '〗' | '」' | '』' | '⟧' => ']',
        '⟨' | '〈' | '《' => '<',
        '⟩' | '〉' | '》' => '>',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        _ => c,
    }
}

/// The spaces that typesetting puts between thousands.
pub(crate) fn is_tight_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}')
}

/// Takes spaces, characters of no width, padding NULs and Ctrl-Z off both ends.
#[inline]
pub fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => text,
        _ => text.trim_matches(|c: char| {
            c.is_whitespace() || is_invisible(c) || matches!(c, '\0' | '\x1a')
        }),
    }
}

/// Whether this line opens or closes a block of code in Markdown.
pub fn is_fence(line: &str) -> bool {
    trim(line).strip_prefix("```").is_some_and(|language| {
        language.chars().next().is_none_or(char::is_alphabetic)
            && language.chars().all(|c| c.is_alphanumeric() || matches!(c, '+' | '-'))
    })
}

/// Whether the text starts with what a spreadsheet shows for a failed formula, such as `#N/A`.
/// It looks like a comment, but stands where a number should.
pub(crate) fn is_failed_formula(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return false };
    let length = rest.find(|c: char| !c.is_uppercase() && c != '/' && c != '0');
    let (code, after) = rest.split_at(length.unwrap_or(rest.len()));
    matches!(code, "N/A" | "NV" | "N/B" | "N/D") || code.len() >= 3 && after.starts_with(['!', '?'])
}

/// Whether two headers differ only in letter case, width, and spaces, hyphens or underscores.
pub fn same_header(one: &str, other: &str) -> bool {
    if let (Some(a @ 0..128), Some(b @ 0..128)) = (one.bytes().next(), other.bytes().next())
        && a.is_ascii_alphanumeric()
        && b.is_ascii_alphanumeric()
        && !a.eq_ignore_ascii_case(&b)
    {
        return false;
    }
    letters(one).eq(letters(other)) && (letters(one).next().is_some() || one == other)
}

fn letters(header: &str) -> impl Iterator<Item = char> {
    let is_filler = |c: &char| c.is_whitespace() || matches!(c, '_' | '-');
    trim(header).chars().map(fold).filter(move |c| !is_filler(c)).flat_map(char::to_lowercase)
}

/// Whether the text is one of these words, in any letter case of ASCII.
#[inline]
pub fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}
