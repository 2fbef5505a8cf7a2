//! One cell: missing, a word, or a number as some country writes it.

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Point,
    Comma,
}

pub enum Cell<'a> {
    Missing,
    Word,
    /// Its value under each decimal mark, NaN where that makes no sense. Then any currency, unit or %.
    Number([f64; 2], &'a str),
}

const MISSING: &[&str] =
    &["na", "n/a", "#n/a", "n.a.", "nan", "null", "<na>", "?", "-", "--", "–", "—", ".", "..", "#nv", "k.a."];
const CURRENCIES: &[&str] =
    &["$", "€", "£", "¥", "₹", "₩", "₽", "R$", "US$", "CHF", "USD", "EUR", "GBP", "kr", "zł"];
const UNITS: &[&str] = &[
    "%", "mm", "cm", "m", "km", "in", "ft", "mg", "g", "kg", "lb", "lbs", "ml", "l", "L", "ms", "s", "min",
    "h", "°", "°C", "°F",
];

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
}

pub fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim_matches(is_space),
    }
}

pub fn is_missing(text: &str) -> bool {
    let is_formula_error = text.starts_with('#') && text.ends_with(['!', '?']);
    text.is_empty()
        || is_formula_error
        || text.len() <= 4 && MISSING.iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Thousands come in threes, or in India in twos before the last three.
fn value(text: &str, decimal: char, thousands: char) -> Option<f64> {
    let (digits, power) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole
        .split(|letter| letter == thousands || matches!(letter, '\'' | '’') || is_space(letter))
        .collect();
    let is_grouped = match &groups[..] {
        [first, middle @ .., last] => {
            let are_alike = [2, 3]
                .iter()
                .any(|&size| middle.iter().all(|group| group.len() == size) && first.len() <= size);
            !first.is_empty() && !first.starts_with('0') && last.len() == 3 && are_alike && power.is_empty()
        }
        _ => true,
    };
    let is_sound = is_grouped && is_digits(fraction) && groups.iter().all(|group| is_digits(group));
    is_sound.then(|| format!("{}.{fraction}{power}", groups.concat()).parse().ok())?
}

fn unsigned(text: &str) -> (f64, &str) {
    match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Most cells are digits with at most one mark, which need none of the care that the rest do.
fn plain(text: &str) -> Option<[f64; 2]> {
    let (mut mark, mut room) = (None, [0; 32]);
    let digits = room.get_mut(..text.len())?;
    for (at, byte) in text.bytes().enumerate() {
        digits[at] = match byte {
            b'0'..=b'9' | b'-' => byte,
            b'.' | b',' if mark.replace(at).is_none() && (byte == b'.' || at + 1 < text.len()) => b'.',
            _ => return None,
        };
    }
    let has_comma = mark.is_some_and(|at| text.as_bytes()[at] == b',');
    let number: f64 = if has_comma { str::from_utf8(digits).ok()? } else { text }.parse().ok()?;
    let Some(at) = mark else { return Some([number; 2]) };
    // Only one such as 1.234 could also be thousands.
    let whole = text[..at].trim_start_matches('-');
    let could_be_thousands =
        text.len() - at == 4 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    let other = if could_be_thousands { (1000.0 * number).round() } else { f64::NAN };
    Some(if text.as_bytes()[at] == b'.' { [number, other] } else { [other, number] })
}

pub fn read(text: &str) -> Cell<'_> {
    if let Some(values) = plain(text) {
        return Cell::Number(values, "");
    } else if is_missing(text) {
        return Cell::Missing;
    }

    // A quiz gives its marks as 7 / 10.
    if let Some((mark, most)) = text.split_once(" / ").filter(|(_, most)| !most.is_empty() && is_digits(most))
        && let Cell::Number(values, "") = read(mark)
    {
        return Cell::Number(values, &text[text.len() - most.len() - 2..]);
    }
    // East Asian keyboards type wide digits.
    let narrow =
        |letter: char| ('＋'..='９').contains(&letter).then(|| char::from((letter as u32 - 0xfee0) as u8));
    if text.chars().any(|letter| narrow(letter).is_some()) {
        let text: String = text.chars().map(|letter| narrow(letter).unwrap_or(letter)).collect();
        return if let Cell::Number(values, "") = read(&text) {
            Cell::Number(values, "")
        } else {
            Cell::Word
        };
    }
    // Accountants put a loss in brackets, or its minus last. A mark such as 2- is no loss.
    let bracketed = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .or(text.strip_suffix('-').filter(|rest| rest.len() > 1));
    let (sign, rest) = bracketed.map_or_else(|| unsigned(text), |inside| (-1.0, inside));
    let is_numeric = |letter: char| letter.is_ascii_digit() || matches!(letter, '.' | ',' | '-' | '−');
    let (Some(first), Some(last)) =
        (rest.find(is_numeric), rest.rfind(|letter: char| letter.is_ascii_digit()))
    else {
        return Cell::Word;
    };
    let affix = match (trim(&rest[..first]), trim(&rest[last + 1..])) {
        ("", "") => "",
        (before, "") if CURRENCIES.contains(&before) => before,
        ("", after) if CURRENCIES.contains(&after) || UNITS.contains(&after) => after,
        _ => return Cell::Word,
    };
    let (inner_sign, digits) = unsigned(&rest[first..=last]);
    let values = [('.', ','), (',', '.')].map(|(decimal, thousands)| {
        value(digits, decimal, thousands).map_or(f64::NAN, |value| sign * inner_sign * value)
    });
    if values.iter().all(|value| value.is_nan()) || sign + inner_sign < 0.0 {
        Cell::Word
    } else {
        Cell::Number(values, affix)
    }
}

/// A time such as 4:35 or 1:02:10.5, counted in its last unit.
pub fn time(text: &str) -> Option<f64> {
    let (clock, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let (first, rest) = clock.split_once(':').filter(|(first, _)| is_digits(first) && is_digits(fraction))?;
    let mut whole = u64::from(first.parse::<u32>().ok()?);
    for (place, part) in rest.split(':').enumerate() {
        let is_sound = place < 2 && part.len() == 2 && is_digits(part);
        whole = 60 * whole + part.parse::<u64>().ok().filter(|&part| is_sound && part < 60)?;
    }
    format!("{whole}.{fraction}").parse().ok()
}

pub fn is_number(text: &str) -> bool {
    matches!(read(text), Cell::Number(..))
}

#[test]
fn a_plain_cell_reads_as_it_does_with_a_unit() {
    for sign in ["", "-"] {
        for whole in ["", "0", "7", "01", "42", "999", "1234"] {
            for rest in [".5", ",5", ".25", ",25", ".234", ",234", ",000", ",1234"] {
                let text = format!("{sign}{whole}{rest}");
                let Cell::Number(careful, "kg") = read(&format!("{text} kg")) else { panic!("{text}") };
                assert_eq!(plain(&text).unwrap().map(f64::to_bits), careful.map(f64::to_bits), "{text}");
            }
        }
    }
}
