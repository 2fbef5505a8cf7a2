//! A typed formula in x and y, evaluated together with its exact slopes.

use std::f64::consts::{E, PI};

/// The longest formula read, in characters. It also bounds the parser's depth.
pub const LONGEST: usize = 200;

const FUNCTIONS: [(&str, Function); 8] = [
    ("sin", Function::Sin),
    ("cos", Function::Cos),
    ("tanh", Function::Tanh),
    ("exp", Function::Exp),
    ("ln", Function::Ln),
    ("log", Function::Ln),
    ("sqrt", Function::Sqrt),
    ("abs", Function::Abs),
];

#[derive(Clone, Copy)]
enum Function {
    Negate,
    Sin,
    Cos,
    Tanh,
    Exp,
    Ln,
    Sqrt,
    Abs,
}

#[derive(Clone)]
pub struct Formula(Node);

#[derive(Clone)]
enum Node {
    Number(f64),
    Variable(usize),
    Call(Function, Box<Node>),
    Binary(char, Box<[Node; 2]>),
}

/// A value with its slopes along x and y.
#[derive(Clone, Copy)]
pub struct Sloped {
    pub value: f64,
    pub slope: [f64; 2],
}

impl Formula {
    /// The error is a sentence for the person who typed the formula.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.chars().nth(LONGEST).is_some() {
            return Err(format!("A formula can have at most {LONGEST} characters."));
        }
        let spellings =
            [("**", "^"), ("−", "-"), ("×", "*"), ("·", "*"), ("²", "^2"), ("³", "^3"), ("π", "pi")];
        let plain =
            spellings.iter().fold(text.to_ascii_lowercase(), |text, (from, to)| text.replace(from, to));
        let mut parser = Parser { rest: &plain };
        let root = parser.sum()?;
        match parser.rest.trim_ascii() {
            "" => Ok(Self(root)),
            rest => Err(format!("The formula needs +, -, *, / or ^ before “{rest}”.")),
        }
    }

    pub fn at(&self, point: [f64; 2]) -> Sloped {
        self.0.at(point)
    }
}

impl Node {
    fn at(&self, point: [f64; 2]) -> Sloped {
        // The chain rule. A part that does not depend on a variable passes on no slope, even where its
        // own rate is undefined: x^2 has a slope at x < 0 although ln x does not exist.
        let chain = |rate: f64, slope: f64| if slope == 0.0 { 0.0 } else { rate * slope };
        match self {
            Self::Number(value) => Sloped { value: *value, slope: [0.0; 2] },
            Self::Variable(axis) => {
                Sloped { value: point[*axis], slope: [0, 1].map(|i| f64::from(i == *axis)) }
            }
            Self::Call(function, inner) => {
                let inner = inner.at(point);
                let (value, rate) = function.at(inner.value);
                Sloped { value, slope: inner.slope.map(|slope| chain(rate, slope)) }
            }
            Self::Binary(operator, sides) => {
                let (left, right) = (sides[0].at(point), sides[1].at(point));
                let (a, b) = (left.value, right.value);
                let (value, by_left, by_right) = match operator {
                    '+' => (a + b, 1.0, 1.0),
                    '-' => (a - b, 1.0, -1.0),
                    '*' => (a * b, b, a),
                    '/' => (a / b, 1.0 / b, -a / (b * b)),
                    _ if b == 2.0 && right.slope == [0.0; 2] => (a * a, 2.0 * a, 0.0),
                    _ => (libm::pow(a, b), b * libm::pow(a, b - 1.0), libm::pow(a, b) * libm::log(a)),
                };
                Sloped {
                    value,
                    slope: [0, 1].map(|i| chain(by_left, left.slope[i]) + chain(by_right, right.slope[i])),
                }
            }
        }
    }
}

impl Function {
    /// The value and the derivative.
    fn at(self, x: f64) -> (f64, f64) {
        match self {
            Self::Negate => (-x, -1.0),
            Self::Sin => (libm::sin(x), libm::cos(x)),
            Self::Cos => (libm::cos(x), -libm::sin(x)),
            Self::Tanh => (libm::tanh(x), 1.0 - super::square(libm::tanh(x))),
            Self::Exp => (libm::exp(x), libm::exp(x)),
            Self::Ln => (libm::log(x), 1.0 / x),
            Self::Sqrt => (x.sqrt(), 0.5 / x.sqrt()),
            Self::Abs => (x.abs(), if x == 0.0 { 0.0 } else { x.signum() }),
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

type Parsed = Result<Node, String>;

impl<'a> Parser<'a> {
    fn take(&mut self, wanted: &str) -> Option<char> {
        let rest = self.rest.trim_ascii_start();
        let next = rest.chars().next().filter(|&next| wanted.contains(next))?;
        self.rest = &rest[1..];
        Some(next)
    }

    fn take_while(&mut self, wanted: fn(u8) -> bool) -> &'a str {
        let rest = self.rest.trim_ascii_start();
        let (taken, rest) = rest.split_at(rest.bytes().take_while(|&byte| wanted(byte)).count());
        self.rest = rest;
        taken
    }

    fn sum(&mut self) -> Parsed {
        let mut left = self.product()?;
        while let Some(operator) = self.take("+-") {
            left = Node::Binary(operator, Box::new([left, self.product()?]));
        }
        Ok(left)
    }

    fn product(&mut self) -> Parsed {
        let mut left = self.signed()?;
        // Factors that touch multiply, as in 2x. With a space between, an operator is missing.
        let touches = |rest: &str| rest.starts_with(|next: char| next == '(' || next.is_ascii_alphabetic());
        while let Some(operator) = self.take("*/").or(touches(self.rest).then_some('*')) {
            left = Node::Binary(operator, Box::new([left, self.signed()?]));
        }
        Ok(left)
    }

    fn signed(&mut self) -> Parsed {
        match self.take("+-") {
            Some('-') => return Ok(Node::Call(Function::Negate, Box::new(self.signed()?))),
            Some(_) => return self.signed(),
            None => {}
        }
        let base = self.atom()?;
        if self.take("^").is_some() {
            Ok(Node::Binary('^', Box::new([base, self.signed()?])))
        } else {
            Ok(base)
        }
    }

    fn atom(&mut self) -> Parsed {
        if self.take("(").is_some() {
            let inner = self.sum()?;
            return self.take(")").map(|_| inner).ok_or_else(|| "The formula is missing a “)”.".into());
        }
        if let Some(axis) = self.take("xy") {
            return Ok(Node::Variable(usize::from(axis == 'y')));
        }
        match self.take_while(|byte| byte.is_ascii_alphabetic()) {
            "" => self.number(),
            "pi" => Ok(Node::Number(PI)),
            "e" => Ok(Node::Number(E)),
            name => match FUNCTIONS.iter().find(|(known, _)| *known == name) {
                Some(&(_, function)) if self.rest.trim_ascii_start().starts_with('(') => {
                    Ok(Node::Call(function, Box::new(self.atom()?)))
                }
                Some(_) => Err(format!("The formula needs brackets after {name}, as in {name}(x).")),
                None => Err(format!(
                    "The formula uses “{name}”. It can use x, y, pi, e, sin, cos, tanh, exp, ln, sqrt and abs."
                )),
            },
        }
    }

    /// The longest prefix that is a number, so 1e-3 is one and 2e is 2 times e.
    fn number(&mut self) -> Parsed {
        let text = self.rest;
        let reach = text.bytes().take_while(|byte| byte.is_ascii_digit() || b".e+-".contains(byte)).count();
        let longest = (1..=reach).rev().find_map(|end| Some((end, super::digits::parse(&text[..end])?)));
        let (end, value) = longest.ok_or_else(|| match text {
            "" => "The formula ends where a number, x or y should follow.".into(),
            _ => format!("The formula needs a number, x or y before “{text}”."),
        })?;
        self.rest = &text[end..];
        Ok(Node::Number(value))
    }
}
