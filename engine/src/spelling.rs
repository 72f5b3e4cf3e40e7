//! Looks names up as people type them, and suggests a mend for a slip.

use std::fmt;

/// A name that is not among the known ones. Its message suggests the nearest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownName {
    kind: String,
    typed: String,
    known: Vec<String>,
}

impl UnknownName {
    /// Finds the item that `typed` names, whatever its letter case, with `-` and `_` alike.
    /// `kind` is what the message calls an item.
    ///
    /// ```
    /// # use trouble_engine::UnknownName;
    /// let fruits = [("red_apple", 1), ("pear", 2)];
    /// assert_eq!(UnknownName::look_up("fruit", "Red-Apple", fruits), Ok(1));
    /// let error = UnknownName::look_up("fruit", "paer", fruits).unwrap_err();
    /// assert!(error.to_string().contains("did you mean `pear`?"));
    /// ```
    pub fn look_up<'a, T>(
        kind: &str,
        typed: &str,
        known: impl IntoIterator<Item = (&'a str, T)>,
    ) -> Result<T, Self> {
        let wanted = fold(typed);
        let mut names = Vec::new();
        for (name, item) in known {
            if fold(name) == wanted {
                return Ok(item);
            }
            names.push(name.to_owned());
        }
        Err(Self { kind: kind.to_owned(), typed: excerpt(typed), known: names })
    }

    /// The known name that was probably meant, if there is one.
    pub fn nearest(&self) -> Option<&str> {
        let typed = fold(&self.typed);
        let closeness = |name: &str| {
            let name = fold(name);
            let is_part = typed.len() >= 3 && (name.contains(&typed) || typed.contains(&name));
            let similarity = strsim::normalized_damerau_levenshtein(&typed, &name);
            similarity + if is_part { 0.5 } else { 0.0 }
        };
        self.known
            .iter()
            .map(|name| (closeness(name), name.as_str()))
            .filter(|&(closeness, _)| closeness >= 0.5)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, name)| name)
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} `{}`", self.kind, self.typed)?;
        let known = self.known.join(", ");
        match self.nearest() {
            Some(name) => write!(f, "; did you mean `{name}`? The choices are: {known}"),
            None if known.is_empty() => write!(f, "; there are none to choose from"),
            None => write!(f, "; the choices are: {known}"),
        }
    }
}

fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(LONGEST).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// Defines an enum whose variants are written as fixed words.
macro_rules! named_enum {
    (
        $(#[$doc:meta])*
        $vis:vis $name:ident, $kind:literal {
            $($(#[$variant_doc:meta])* $variant:ident = $word:expr,)+
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        $vis enum $name { $($(#[$variant_doc])* $variant,)+ }

        impl $name {
            /// Every value, in order.
            $vis const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) const NAMES: &[&str] = &[$($word),+];

            /// The word that stands for this value in text.
            $vis const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let known = Self::ALL.iter().map(|&value| (value.name(), value));
                $crate::UnknownName::look_up($kind, text, known)
            }
        }
    };
}
pub(crate) use named_enum;
