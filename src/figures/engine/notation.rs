//! The small notation that figures write their arithmetic in, and its MathML.
//!
//! Tokens are separated by spaces. Users' text never enters it.
//!
//! | Written | Means |
//! |---|---|
//! | `x`, `tanh`, `w_1`, `-2.5`, `~0.333` | a symbol, a name, a subscript, a number, a rounded number |
//! | `'two·words` | plain words |
//! | `^2`, `^ { a }`, `y^`, `x¯` | a superscript on what came before, a hat, a bar |
//! | `−`, `-`, `∕` | subtraction, negation, a slash within the line |
//! | `[ a / b ]`, `{ a }`, `√ a` | a fraction, a group, a root |
//! | `⟦ a & b ; c & d ⟧` | a matrix |
//! | `⟨name:colour … ⟩` | terms tied to marks, as `Topic` writes them |

use crate::scene::escape;

pub fn mathml(notation: &str) -> String {
    if notation.is_empty() {
        return String::new();
    }
    let mut reader =
        Reader { tokens: notation.split(' ').filter(|token| !token.is_empty()).collect(), next: 0 };
    format!("<math>{}</math>", reader.row().0)
}

struct Reader<'a> {
    tokens: Vec<&'a str>,
    next: usize,
}

impl<'a> Reader<'a> {
    /// Items up to a closing token, which is returned too.
    fn row(&mut self) -> (String, &'a str) {
        let mut items: Vec<String> = Vec::new();
        loop {
            let token = self.tokens.get(self.next).copied().unwrap_or_default();
            self.next += 1;
            if matches!(token, "" | "]" | "}" | "⟩" | "/" | "&" | ";" | "⟧") {
                return (format!("<mrow>{}</mrow>", items.concat()), token);
            }
            if self.follows_a_factor() {
                items.push("<mspace width=\"0.17em\"/>".into());
            }
            let item = match token.strip_prefix('^') {
                Some(power) => {
                    let power = if power.is_empty() { self.next_item() } else { leaf(power) };
                    format!("<msup><mrow>{}</mrow>{power}</msup>", take_base(&mut items))
                }
                None => self.item(token),
            };
            items.push(item);
        }
    }

    fn next_item(&mut self) -> String {
        self.next += 1;
        self.item(self.tokens.get(self.next - 1).copied().unwrap_or_default())
    }

    fn item(&mut self, token: &'a str) -> String {
        match token {
            "[" => format!("<mfrac>{}{}</mfrac>", self.row().0, self.row().0),
            "{" => self.row().0,
            "√" => format!("<msqrt>{}</msqrt>", self.next_item()),
            "⟦" => {
                let mut table = String::from("<mtable><mtr>");
                loop {
                    let (cell, end) = self.row();
                    table += &format!("<mtd>{cell}</mtd>");
                    match end {
                        "&" => {}
                        ";" => table += "</mtr><mtr>",
                        _ => return table + "</mtr></mtable>",
                    }
                }
            }
            _ => match token.strip_prefix('⟨').and_then(|tag| tag.split_once(':')) {
                Some((name, colour)) => {
                    format!("<mrow data-topic=\"{name}\" class=\"in-{colour}\">{}</mrow>", self.row().0)
                }
                None if self.needs_brackets(token) => {
                    format!("<mrow>{}{}{}</mrow>", leaf("("), leaf(token), leaf(")"))
                }
                None => leaf(token),
            },
        }
    }

    /// Whether the token just read begins a factor that stands straight after another, as in `a z`.
    fn follows_a_factor(&self) -> bool {
        let is_named = |token: &str| {
            token.starts_with(|first: char| {
                first.is_ascii_alphanumeric() || first == '\'' || ('Α'..='ω').contains(&first)
            })
        };
        let before =
            self.tokens[..self.next - 1].iter().rfind(|token| **token != "⟩").copied().unwrap_or_default();
        let token = self.tokens[self.next - 1];
        (is_named(before) || matches!(before, ")" | "]"))
            && (is_named(token) || token.starts_with(['⟨', '[']))
            || before.starts_with('\'') && token == "|"
    }

    /// A negative number after an operator, and any that is not a single term before a power.
    fn needs_brackets(&self, token: &str) -> bool {
        let Some(number) = as_number(token) else { return false };
        let is_term = |token: &&&str| !token.starts_with(['⟨', '⟩']);
        let before = self.tokens[..self.next - 1].iter().rfind(is_term).copied().unwrap_or_default();
        let raised =
            self.tokens[self.next..].iter().find(is_term).is_some_and(|after| after.starts_with('^'));
        (number.starts_with('-') && (raised || matches!(before, "+" | "−" | "×")))
            || (raised && number.as_bytes().contains(&b'e'))
    }
}

/// The last item or, where that closes a bracket, everything back to its opening.
fn take_base(items: &mut Vec<String>) -> String {
    let (brackets, mut depth) = ([leaf("("), leaf(")")], 0);
    let start = items.iter().rposition(|item| {
        depth += i32::from(*item == brackets[1]) - i32::from(*item == brackets[0]);
        depth <= 0
    });
    items.split_off(start.unwrap_or_default()).concat()
}

/// In plain words, for a voice.
pub fn spoken(notation: &str) -> String {
    let mut words = String::new();
    for token in
        notation.split(' ').filter(|token| !token.starts_with(['⟨', '⟩', '{', '}', '[', ']', '⟦', '⟧']))
    {
        for letter in match token {
            "^2" => "squared",
            "∕" | "/" => "over",
            "&" => ",",
            _ => token,
        }
        .chars()
        .chain([' '])
        {
            match letter {
                '~' | '\'' => {}
                '·' | '_' if token.len() > 2 => words.push(' '),
                '^' if token.ends_with('^') && token.len() > 1 => words.push_str(" hat"),
                '¯' => words.push_str(" bar"),
                _ => words.push(letter),
            }
        }
    }
    words.trim_ascii().into()
}

/// A long sum in two halves, so that a phone can put them on two lines.
pub fn halves(notation: &str) -> [&str; 2] {
    const MOST_DIGITS: usize = 26;
    let (mut depth, mut at, mut cut) = (0, 0_usize, notation.len());
    for token in
        notation.split(' ').filter(|_| notation.bytes().filter(u8::is_ascii_digit).count() > MOST_DIGITS)
    {
        depth += i32::from(token.starts_with(['(', '[', '{', '⟦', '⟨']))
            - i32::from(matches!(token, ")" | "]" | "}" | "⟧" | "⟩"));
        if depth == 0
            && matches!(token, "+" | "−")
            && at.abs_diff(notation.len() / 2) < cut.abs_diff(notation.len() / 2)
        {
            cut = at;
        }
        at += token.len() + 1;
    }
    notation.split_at(cut).into()
}

fn as_number(token: &str) -> Option<&str> {
    let number = token.trim_start_matches('~');
    number.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit()).then_some(number)
}

fn leaf(token: &str) -> String {
    let element = |name: &str, text: &str| format!("<{name}>{}</{name}>", escape(text));
    if let Some(words) = token.strip_prefix('\'') {
        // As <mtext>, words would count as blank space, and an operator between them would lose its own.
        element("mi", &words.replace('·', "\u{a0}"))
    } else if let Some(number) = as_number(token) {
        match number.split_once('e') {
            Some((leading, power)) => {
                format!("<mrow>{}<mn>×</mn><msup><mn>10</mn>{}</msup></mrow>", leaf(leading), leaf(power))
            }
            None => element("mn", &number.replace('-', "−")),
        }
    } else if let Some((base, below)) = token.split_once('_') {
        format!("<msub>{}{}</msub>", leaf(base), leaf(below))
    } else if matches!(token, "(" | ")" | "|" | "∕" | "∂" | "∇") {
        format!("<mo stretchy=\"false\" lspace=\"0\" rspace=\"0\">{}</mo>", token.replace('∕', "/"))
    } else if matches!(token, "Σ" | "Δ") {
        format!("<mi mathvariant=\"normal\">{token}</mi>")
    } else if let Some(base) = token.strip_suffix(['^', '¯']).filter(|base| !base.is_empty()) {
        let accent = if token.ends_with('^') { "ˆ" } else { "¯" };
        format!("<mover accent=\"true\">{}<mo stretchy=\"false\">{accent}</mo></mover>", leaf(base))
    } else if token.starts_with(|first: char| first.is_ascii_alphabetic() || ('α'..='ω').contains(&first)) {
        element("mi", token)
    } else {
        format!(
            "<mo form=\"{}\">{}</mo>",
            if token == "-" { "prefix" } else { "infix" },
            escape(&token.replace('-', "−"))
        )
    }
}
