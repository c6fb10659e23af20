//! Rows whose fields are read by their columns' names. sqlx's `derive` feature would compile both drivers, tokio and
//! TLS a second time, for the macro's own use.

/// Declares a struct that can be read from a row. The fields after `..` are such structs, read from the same row.
macro_rules! row {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$doc:meta])* $field_visibility:vis $field:ident: $kind:ty,)*
            $(.. $part:ident: $part_kind:ty,)*
        }
    ) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($(#[$doc])* $field_visibility $field: $kind,)*
            $($part: $part_kind,)*
        }

        impl sqlx::FromRow<'_, sqlx::any::AnyRow> for $name {
            fn from_row(row: &sqlx::any::AnyRow) -> sqlx::Result<$name> {
                Ok($name {
                    $($field: sqlx::Row::try_get(row, stringify!($field))?,)*
                    $($part: sqlx::FromRow::from_row(row)?,)*
                })
            }
        }
    };
}
pub(crate) use row;
