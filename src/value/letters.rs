//! The characters of a string, whose versions share them.
//!
//! As with a list, a long string becomes a persistent tree, a *rope*, the first time that a second
//! version of it is made. The rope also finds the n-th character without counting up to it.

use std::ops::Range;
use std::sync::OnceLock;

use ropey::Rope;

/// Up to this many bytes, copying a string costs about as much as changing a rope.
const MAX_SHORT: usize = 512;

#[derive(Clone)]
pub(super) enum Letters {
    Short(String),
    Long(Box<Long>),
}

/// The characters are in the string, or in the rope, or in both.
pub(super) struct Long {
    string: OnceLock<String>,
    rope: OnceLock<Rope>,
    bytes: usize,
    characters: usize,
}

impl Long {
    fn of(rope: Rope) -> Long {
        let bytes = rope.len_bytes();
        let characters = rope.len_chars();
        Long { string: OnceLock::new(), rope: rope.into(), bytes, characters }
    }

    fn string(&self) -> &str {
        self.string.get_or_init(|| self.rope().into())
    }

    fn rope(&self) -> &Rope {
        self.rope.get_or_init(|| Rope::from_str(self.string()))
    }

    fn push(&mut self, more: &str) {
        if let Some(rope) = self.rope.get_mut() {
            rope.insert(self.characters, more);
            self.string.take();
        } else if let Some(string) = self.string.get_mut() {
            string.push_str(more);
        }
        self.bytes += more.len();
        self.characters += more.chars().count();
    }
}

impl Clone for Long {
    fn clone(&self) -> Long {
        Long::of(self.rope().clone())
    }
}

impl From<String> for Letters {
    fn from(string: String) -> Letters {
        if string.len() <= MAX_SHORT {
            return Letters::Short(string);
        }
        let bytes = string.len();
        let characters = string.chars().count();
        Letters::Long(Box::new(Long {
            string: string.into(),
            rope: OnceLock::new(),
            bytes,
            characters,
        }))
    }
}

impl From<Rope> for Letters {
    fn from(rope: Rope) -> Letters {
        Letters::Long(Box::new(Long::of(rope)))
    }
}

impl Letters {
    pub fn as_str(&self) -> &str {
        match self {
            Letters::Short(string) => string,
            Letters::Long(long) => long.string(),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Letters::Short(string) => string.len(),
            Letters::Long(long) => long.bytes,
        }
    }

    pub fn characters(&self) -> usize {
        match self {
            Letters::Short(string) => string.chars().count(),
            Letters::Long(long) => long.characters,
        }
    }

    /// The characters at these places, which must be in the string.
    pub fn slice(&self, places: Range<usize>) -> Letters {
        match self {
            Letters::Short(string) => {
                Letters::Short(string.chars().take(places.end).skip(places.start).collect())
            }
            Letters::Long(long) if places.len() > MAX_SHORT => {
                Rope::from(long.rope().slice(places)).into()
            }
            Letters::Long(long) => match long.string.get() {
                Some(string) if long.bytes == long.characters => string[places].to_owned().into(),
                _ => String::from(long.rope().slice(places)).into(),
            },
        }
    }

    pub fn push(&mut self, more: &Letters) {
        match (&mut *self, more) {
            (Letters::Short(string), Letters::Short(more)) => {
                *self = Letters::from(std::mem::take(string) + more);
            }
            (Letters::Long(long), Letters::Short(more)) => long.push(more),
            (Letters::Short(string), Letters::Long(more)) => {
                let mut rope = more.rope().clone();
                rope.insert(0, string);
                *self = rope.into();
            }
            (Letters::Long(long), Letters::Long(more)) => {
                let mut rope = long.rope().clone();
                rope.append(more.rope().clone());
                *self = rope.into();
            }
        }
    }
}
