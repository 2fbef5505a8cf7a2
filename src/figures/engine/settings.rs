//! The values of a figure's settings.

use super::{Param, ParamKind, Place, Value};
use crate::math::random::Seed;

/// What every figure takes. They dress the figure and leave its run alone.
const COMMON: &[Param] = &[
    Param::choice("theme", "Theme", &[("auto", "automatic"), ("light", "light"), ("dark", "dark")])
        .view()
        .hidden(),
    Param::flag("autoplay", "Play at once", false).view().hidden(),
    Param::text("controls", "Controls to show", "all", |_| Ok(())).view().hidden(),
    Param::flag("explain", "Explain each step", true).view().hidden(),
    Param::text("goal", "Conditions that solve it", "", |_| Ok(())).view().hidden(),
    Param::flag("retry", "Begin again when a setting changes", false).view().hidden(),
];

/// A checked value for every setting of one figure. Asking for a key that it lacks is a bug, and panics.
#[derive(Clone)]
pub struct Settings {
    own: &'static [Param],
    values: Vec<Value>,
}

impl Settings {
    pub fn defaults(own: &'static [Param]) -> Self {
        Self { own, values: own.iter().chain(COMMON).map(Param::default).collect() }
    }

    /// The figure's own settings, then those common to all.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Param, &Value)> {
        self.own().chain(COMMON.iter().zip(&self.values[self.own.len()..]))
    }

    pub fn own(&self) -> impl Iterator<Item = (&'static Param, &Value)> {
        let is_in_force =
            |&at: &usize| self.own[at].owners.is_empty() || self.index(self.own[at].key) == Some(at);
        (0..self.own.len()).filter(is_in_force).map(|at| (&self.own[at], &self.values[at]))
    }

    pub fn param(&self, key: &str) -> Result<&'static Param, String> {
        let found = self.index(key).and_then(|index| self.own.iter().chain(COMMON).nth(index));
        found.ok_or_else(|| {
            format!("This figure has no setting “{}”.", key.chars().take(40).collect::<String>())
        })
    }

    /// Checks a value and takes it.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let value = self.param(key)?.read(text)?;
        if key == "controls" && !["all", "none", ""].contains(&text) {
            let unknown = text
                .strip_suffix(",more")
                .unwrap_or(text)
                .split(',')
                .find_map(|shown| self.param(shown.trim_ascii()).err());
            unknown.map_or(Ok(()), |why| Err(format!("“controls” cannot be used. {why}")))?;
        }
        let index = self.index(key).unwrap_or_default();
        self.values[index] = value;
        Ok(())
    }

    /// Takes the values of the common settings from another.
    pub fn dress_like(&mut self, other: &Self) {
        self.values[self.own.len()..].clone_from_slice(&other.values[self.own.len()..]);
    }

    /// Where a setting's control goes. A link's `controls` can name the only ones to show, or end in
    /// `more` to keep the rest under More.
    pub fn place_of(&self, param: &Param) -> Place {
        match self.text("controls") {
            _ if !self.is_for_its_model(param) || !(param.applies)(self) || param.place == Place::Hidden => {
                Place::Hidden
            }
            "all" => param.place,
            listed => match listed.split(',').position(|key| key.trim_ascii() == param.key) {
                Some(0..3) => Place::Main,
                Some(_) => Place::More,
                None if listed.ends_with(",more") => Place::More,
                None => Place::Hidden,
            },
        }
    }

    pub fn is_for_its_model(&self, param: &Param) -> bool {
        param.owners.is_empty() || param.owners.contains(&self.text(Param::MODEL))
    }

    /// Of the settings with this key, the present model's, or else the first.
    fn index(&self, key: &str) -> Option<usize> {
        let with_key = || self.own.iter().chain(COMMON).enumerate().filter(|(_, param)| param.key == key);
        with_key()
            .find(|(_, param)| self.is_for_its_model(param))
            .or_else(|| with_key().next())
            .map(|(index, _)| index)
    }

    pub fn value(&self, key: &str) -> &Value {
        &self.values[self.index(key).expect("a setting of this figure")]
    }

    pub fn number(&self, key: &str) -> f64 {
        self.value(key).number().expect("a numeric setting")
    }

    pub fn count(&self, key: &str) -> usize {
        self.number(key) as usize
    }

    pub fn flag(&self, key: &str) -> bool {
        *self.value(key) == Value::Flag(true)
    }

    pub fn text(&self, key: &str) -> &str {
        if let Value::Text(text) = self.value(key) { text } else { "" }
    }

    /// The item in the same position as a choice's value.
    pub fn pick<T: Copy>(&self, key: &str, items: &[T]) -> T {
        let Ok(Param { kind: ParamKind::Choice(options), .. }) = self.param(key) else { return items[0] };
        items[options.iter().position(|(name, _)| *name == self.text(key)).unwrap_or_default()]
    }

    pub fn seed(&self) -> Seed {
        Seed(if self.param("seed").is_ok() { self.number("seed") as u32 } else { 0 })
    }
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}
