//! Turns one list of codes into both the writing and the reading of a value, as fields split by dots.

use std::str::Split;

pub(super) trait Code: Sized {
    fn write(self, fields: &mut Vec<String>);
    fn read(fields: &mut Split<'_, char>) -> Option<Self>;
}

/// Each row is `[FIELDS] => (VALUE)`, where the value is both a pattern and an expression. A field is a fixed word, a
/// name that the value binds, or `(Wrapper name)` for one that is written in that wrapper's way. The first row that fits
/// is read, so one that begins with the whole of another goes before it.
macro_rules! codes {
    ($(for $kind:ty { $([$($field:tt),*] => ($($value:tt)*),)* })*) => {$(
        impl Code for $kind {
            fn write(self, fields: &mut Vec<String>) {
                match self {
                    $($($value)* => { $(codes!(@write fields, $field);)* })*
                }
            }

            fn read(fields: &mut std::str::Split<'_, char>) -> Option<Self> {
                let rows: &[fn(&mut std::str::Split<'_, char>) -> Option<Self>] =
                    &[$(|rest| { $(codes!(@read rest, $field);)* Some($($value)*) }),*];
                rows.iter().find_map(|row| {
                    let mut rest = fields.clone();
                    row(&mut rest).inspect(|_| *fields = rest)
                })
            }
        }
    )*};
    (@write $fields:ident, $word:literal) => { $fields.push($word.into()) };
    (@write $fields:ident, $name:ident) => { $name.write($fields) };
    (@write $fields:ident, ($wrapper:ident $name:ident)) => { $wrapper($name).write($fields) };
    (@read $fields:ident, $word:literal) => { $fields.next().filter(|field| *field == $word)? };
    (@read $fields:ident, $name:ident) => { let $name = Code::read($fields)?; };
    (@read $fields:ident, ($wrapper:ident $name:ident)) => { let $wrapper($name) = Code::read($fields)?; };
}

/// For values of one field: `Type: |value| text, |text| Option<value>;`.
macro_rules! fields {
    ($($($kind:ty),+: $write:expr, $read:expr;)*) => {$($(
        impl Code for $kind {
            fn write(self, fields: &mut Vec<String>) {
                let write: fn(Self) -> String = $write;
                fields.push(write(self));
            }

            fn read(fields: &mut std::str::Split<'_, char>) -> Option<Self> {
                let read: fn(&str) -> Option<Self> = $read;
                read(fields.next()?)
            }
        }
    )+)*};
}

pub(super) use {codes, fields};
