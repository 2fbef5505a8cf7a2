//! Colours by role. The canvas reads their values here, and the style sheet is given the same ones.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Ink,
    Soft,
    Rule,
    Card,
    Wash,
    Paper,
    Model,
    /// The model's negative weights.
    Negative,
    Gradient,
    Night,
    /// Lettering on a surface, which is the same in both themes.
    Chalk,
    Class(u8),
    /// A class's colour, dark enough to read as text.
    ClassText(u8),
}

/// Light, light as text, and dark.
const CLASSES: [[u32; 3]; 10] = [
    [0x0b6fb0, 0x0b6fb0, 0x5cb3f0],
    [0xc77700, 0x965a00, 0xf0b041],
    [0x1d8a66, 0x157556, 0x4fcfa2],
    [0xc05a9a, 0xa63f80, 0xf096cd],
    [0x3d4a5c, 0x3d4a5c, 0xc3cedd],
    [0x3aa7c9, 0x14708c, 0x8fe3f5],
    [0x8a8f00, 0x666a00, 0xd5da55],
    [0x7a4a21, 0x7a4a21, 0xc99a70],
    [0x1b2f8a, 0x1b2f8a, 0x8296f5],
    [0x8c8c8c, 0x666666, 0x8f8f8f],
];

impl Colour {
    pub fn class(index: usize) -> Self {
        Self::Class((index % CLASSES.len()) as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        use Colour::*;
        let classes = (0..CLASSES.len() as u8).flat_map(|index| [Class(index), ClassText(index)]);
        [Ink, Soft, Rule, Card, Wash, Paper, Model, Negative, Gradient, Night, Chalk]
            .into_iter()
            .chain(classes)
    }

    pub fn as_text(self) -> Self {
        if let Self::Class(index) = self { Self::ClassText(index) } else { self }
    }

    /// The name of its CSS variable.
    pub fn name(self) -> String {
        match self {
            Self::Class(index) => format!("class{index}"),
            Self::ClassText(index) => format!("text{index}"),
            _ => self.definition().0.into(),
        }
    }

    pub fn rgb(self, theme: Theme) -> [u8; 3] {
        let (_, light, dark) = self.definition();
        let [_, red, green, blue] = if theme == Theme::Light { light } else { dark }.to_be_bytes();
        [red, green, blue]
    }

    /// The wanted colours, as CSS declarations.
    pub fn variables(theme: Theme, wanted: &dyn Fn(&str) -> bool) -> String {
        Self::all()
            .filter(|colour| wanted(&colour.name()))
            .map(|colour| format!("--{}:{};", colour.name(), colour.hex(theme)))
            .collect()
    }

    pub fn hex(self, theme: Theme) -> String {
        let [red, green, blue] = self.rgb(theme);
        format!("#{:06x}", u32::from_be_bytes([0, red, green, blue]))
    }

    fn definition(self) -> (&'static str, u32, u32) {
        match self {
            Self::Ink => ("ink", 0x1f2430, 0xeef0f4),
            Self::Soft => ("soft", 0x5c6270, 0xa3abba),
            Self::Rule => ("rule", 0xe4dfd4, 0x2a3140),
            Self::Card => ("card", 0xffffff, 0x11151d),
            Self::Wash => ("wash", 0xf5f1e8, 0x1a202b),
            Self::Paper => ("paper", 0xfaf7f1, 0x11151d),
            Self::Model => ("model", 0xc23c16, 0xff8a5c),
            Self::Negative => ("negative", 0x4a6580, 0x7f9fbf),
            Self::Gradient => ("gradient", 0x6b46c1, 0xbda2ff),
            Self::Night => ("night", 0x0d1220, 0x06080d),
            Self::Chalk => ("chalk", 0xffffff, 0xffffff),
            Self::Class(index) => ("", CLASSES[usize::from(index)][0], CLASSES[usize::from(index)][2]),
            Self::ClassText(index) => ("", CLASSES[usize::from(index)][1], CLASSES[usize::from(index)][2]),
        }
    }
}
