//! The careful path: cuts a list into words, one character at a time.
//!
//! It is fed in pieces of any size, and keeps no more than one word.

use super::brackets::Brackets;
use super::commas::Commas;
use super::gap::{Gap, Grouping};
use super::label::Label;
use super::plain::{Plain, is_separator};
use super::sink::{MarkChoice, Sink, Style};
use crate::chars::{fold, is_failed_formula, is_fence, is_invisible};
use crate::error::{ReadError, Result, quoted};
use crate::limits::WORD_BYTES;
use crate::number;
use crate::place::Place;
use crate::text::undecodable;

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// What gives a number its type in code.
const SUFFIXES: [&str; 3] = ["LL", "L", "ll"];

pub(super) struct Lexer<'s, S> {
    pub(super) sink: &'s mut S,
    style: Style,
    /// Of the next character.
    place: Place,
    after_carriage_return: bool,
    /// Bytes of the label that are still to come.
    label_left: usize,
    in_comment: bool,
    /// The word being read, or the start of a comment.
    word: String,
    word_place: Place,
    /// What has come since the last number.
    gap: Gap,
    grouping: Grouping,
    pub(super) commas: Commas,
    /// Whether a comma between two digits belongs to their number.
    pub(super) has_decimal_commas: bool,
    brackets: Brackets,
    /// Where the latest number ended in a full stop, which may be `1.` in a numbered list.
    full_stop: Option<Place>,
    row_length: usize,
    semicolons_separate: bool,
}

impl<'s, S: Sink> Lexer<'s, S> {
    pub(super) fn new(sink: &'s mut S, style: Style, label: Label) -> Self {
        Self {
            sink,
            style,
            place: Place::START,
            after_carriage_return: false,
            label_left: label.end,
            in_comment: false,
            word: String::new(),
            word_place: Place::START,
            gap: Gap::default(),
            grouping: Grouping::default(),
            commas: Commas::default(),
            has_decimal_commas: false,
            brackets: Brackets::new(style, label),
            full_stop: None,
            row_length: 0,
            semicolons_separate: false,
        }
    }

    /// Reads on. `bytes` must not end inside a character, unless the input does.
    pub(super) fn feed(&mut self, bytes: &[u8]) -> Result<()> {
        let (label, bytes) = bytes.split_at(self.label_left.min(bytes.len()));
        if !label.is_empty() {
            self.label_left -= label.len();
            self.place = self.place.after(label);
        }
        let Some(chunk) = bytes.utf8_chunks().next() else { return Ok(()) };
        for c in chunk.valid().chars() {
            if self.sink.is_done() {
                return Ok(());
            }
            self.step(c).map_err(|error| error.at(self.place))?;
            match c {
                '\n' if self.after_carriage_return => {}
                '\n' | '\r' => self.place = Place { line: self.place.line + 1, column: 1 },
                _ => self.place.column += 1,
            }
            self.after_carriage_return = c == '\r';
        }
        if chunk.invalid().is_empty() || self.sink.is_done() {
            return Ok(());
        }
        Err(undecodable().at(self.place))
    }

    /// Reads `text`, which starts with a number, and which the fast path found to hold `values`.
    ///
    /// The first and the last number still take the careful path: the first shows whether numbers
    /// may stand here at all, and the last leaves the state that the following text depends on.
    pub(super) fn feed_plain(&mut self, text: &[u8], values: &[i64], plain: Plain) -> Result<()> {
        let may_be_split = self.has_decimal_commas && memchr::memchr(b',', text).is_some();
        let ([_, inner @ .., _], false) = (values, may_be_split) else { return self.feed(text) };
        let start = self.place;
        let ready = self.label_left == 0 && !self.in_comment && self.word.is_empty();
        let (first, rest) = text.split_at(word_end(text, 0) + 1);
        self.feed(first)?;
        if !ready || inner.is_empty() || self.sink.is_done() || self.brackets.is_closed() {
            return self.feed(rest);
        }
        self.grouping.skip_plain(inner, plain.has_bare_commas)?;
        self.commas.skip_plain(plain.has_bare_commas);
        let place_of = |index| start.after(&text[..word_start(text, inner.len() - index)]);
        self.sink.numbers(inner, &place_of)?;

        let (skipped, last) = text.split_at(word_end(text, word_start(text, 1)));
        self.place =
            start.after_lines(skipped, plain.line_ends - (Place::START.after(last).line - 1));
        self.after_carriage_return = false;
        self.gap = Gap::default();
        self.gap.follow_number();
        self.feed(last)
    }

    pub(super) fn finish(mut self) -> Result<()> {
        if !self.sink.is_done() {
            self.end_comment()?;
            self.end_at_comma()?;
            self.end_word()?;
        }
        if !self.sink.is_done() {
            self.grouping.finish()?;
            self.brackets.finish()?;
            // Counts and rows would show if a number had been split.
            if self.style == Style::List && self.sink.decimals() == MarkChoice::Unknown {
                self.commas.check()?;
            }
        }
        self.end_row()
    }

    #[inline]
    fn step(&mut self, c: char) -> Result<()> {
        if c.is_ascii_digit() && !self.in_comment {
            return self.grow_word(c);
        }
        if self.has_decimal_commas && !self.in_comment {
            if c == ',' && self.word.ends_with(|c: char| c.is_ascii_digit()) {
                return self.grow_word(c);
            } else if !fold(c).is_ascii_digit() {
                self.end_at_comma()?;
            }
        }
        if matches!(c, '\n' | '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}') {
            self.end_comment()?;
            self.end_word()?;
            self.gap.line_end();
            return if self.brackets.depth() < 2 { self.end_row() } else { Ok(()) };
        }
        if self.in_comment {
            if self.word.len() < 16 {
                self.word.push(c);
            }
            return Ok(());
        }
        match fold(c) {
            '#' => self.start_comment(),
            '/' if self.word.ends_with('/') => {
                self.word.pop();
                self.start_comment()
            }
            mark @ (',' | ';' | '|' | '、' | '､') => self.separate(mark),
            open @ ('[' | '(' | '{' | '<') => {
                self.end_word()?;
                self.gap.other();
                self.brackets.open(open, self.place)
            }
            close @ (']' | ')' | '}' | '>') => {
                self.end_word()?;
                self.gap.other();
                self.brackets.close(close)?;
                self.end_row()
            }
            _ if c.is_whitespace() || matches!(c, '\x1a' | '。') => {
                self.end_word()?;
                self.gap.blank(c, self.place);
                Ok(())
            }
            _ if is_invisible(c) && self.word.is_empty() => Ok(()),
            folded => self.grow_word(folded),
        }
    }

    #[inline]
    fn grow_word(&mut self, c: char) -> Result<()> {
        if self.word.is_empty() {
            self.word_place = self.place;
        } else if self.word.len() >= WORD_BYTES {
            let cause = format!("{} is longer than {WORD_BYTES} bytes", quoted(&self.word));
            return Err(
                ReadError::new(cause, "put separators between the numbers").at(self.word_place)
            );
        }
        self.word.push(c);
        Ok(())
    }

    /// A comma that no digit follows is a separator after all.
    fn end_at_comma(&mut self) -> Result<()> {
        if !self.word.ends_with(',') {
            return Ok(());
        }
        self.word.pop();
        self.separate(',')
    }

    fn separate(&mut self, mark: char) -> Result<()> {
        self.end_word()?;
        if self.sink.is_done() {
            return Ok(());
        }
        if !self.brackets.is_closed() {
            self.gap.separator(mark, self.brackets.depth() > 0)?;
        }
        if mark == ';' {
            self.brackets.semicolon()?;
            // `1 2; 3 4` has two rows, and `1; 2; 3; 4` has one.
            self.semicolons_separate |= self.row_length == 1;
            if !self.semicolons_separate {
                self.end_row()?;
            }
        }
        Ok(())
    }

    fn start_comment(&mut self) -> Result<()> {
        self.end_word()?;
        (self.in_comment, self.word_place) = (true, self.place);
        self.word.push('#');
        Ok(())
    }

    fn end_comment(&mut self) -> Result<()> {
        if std::mem::take(&mut self.in_comment) {
            if is_failed_formula(&self.word) {
                let code = self.word.split([' ', '\t', ',', ';']).next().unwrap_or_default();
                let cause = format!("{} is a spreadsheet's error, not a number", quoted(code));
                return Err(
                    ReadError::new(cause, "fix the formula in that cell").at(self.word_place)
                );
            }
            self.word.clear();
        }
        Ok(())
    }

    #[inline]
    fn end_word(&mut self) -> Result<()> {
        if self.word.is_empty() {
            return Ok(());
        }
        let mut word = std::mem::take(&mut self.word);
        let outcome = self.take(&word).map_err(|error| error.at(self.word_place));
        word.clear();
        self.word = word;
        outcome
    }

    fn take(&mut self, mut word: &str) -> Result<()> {
        let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
        if !(is_digit(word.as_bytes().first()) && is_digit(word.as_bytes().last())) {
            let bare = word.trim_matches(|c| QUOTES.contains(&c) || is_invisible(c));
            let ends_a_sentence = bare == "." && self.brackets.is_closed();
            if bare.is_empty() || is_fence(word) || ends_a_sentence {
                self.gap.other();
                return Ok(());
            }
            let untyped = SUFFIXES.iter().find_map(|suffix| bare.strip_suffix(suffix));
            word = untyped
                .filter(|digits| {
                    self.brackets.depth() > 0 && number::plain(digits.as_bytes()).is_some()
                })
                .unwrap_or(bare);
        }
        self.sink.word(word, self.word_place)?;
        if let Some(place) = self.full_stop {
            let cause = "a number that ends in a full stop may be the number of a line";
            return Err(ReadError::new(cause, "remove the full stop, or the numbering").at(place));
        }
        if word.ends_with('.') && self.brackets.depth() == 0 {
            self.full_stop = Some(self.word_place);
        }
        self.brackets.number()?;
        let mut gap = std::mem::take(&mut self.gap);
        gap.check(self.style)?;
        if self.style == Style::Rows && self.row_length == 0 {
            gap.new_row();
        }
        if self.style != Style::Option {
            self.grouping.number(word, gap.joint(), self.word_place)?;
        }
        self.commas.number(word, &gap, self.word_place);
        self.gap.follow_number();
        self.row_length += 1;
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        if std::mem::take(&mut self.row_length) > 0 { self.sink.end_row() } else { Ok(()) }
    }
}

/// Where a word of plain text starts, counting back from the last, which is word 0.
fn word_start(text: &[u8], from_end: usize) -> usize {
    let is_start = |&at: &usize| is_separator(text[at - 1]) && !is_separator(text[at]);
    (1..text.len()).rev().filter(is_start).nth(from_end).unwrap_or(0)
}

fn word_end(text: &[u8], start: usize) -> usize {
    start + text[start..].iter().take_while(|&&byte| !is_separator(byte)).count()
}
